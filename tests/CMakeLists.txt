find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(leak_options "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/faults/leaks.supp:print_suppressions=0")
if(DEJABOARD_SANITIZERS)
  # These take minutes under the sanitizers, and quicker tests reach the same code.
  set(slowest ExactSearch.EveryMotifAndStory* ExactSearch.ConditionsAgree* PromisedCounts.AreTheTotals* Perft.MatchesTheShared*)
  list(JOIN slowest ":" slowest)
  set(gtest_filter --gtest_filter=-${slowest})
endif()

function(add_gtest name)
  add_executable(${name}_tests ${ARGN} support/support.cpp support/random_tree.cpp search/search_fixture.cpp search/random_language.cpp)
  target_include_directories(${name}_tests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  # The tests' own code is quick to run and slow to optimise.
  target_compile_options(${name}_tests PRIVATE $<$<CONFIG:Release>:-O0>)
  target_link_libraries(${name}_tests PRIVATE dejaboard_host dejaboard_reference GTest::gmock GTest::gtest_main)
  set_target_properties(${name}_tests PROPERTIES BUILD_RPATH "${PROJECT_BINARY_DIR}")
  add_dependencies(${name}_tests dejaboard_io)
  foreach(shard RANGE 3)
    add_test(NAME ${name}-${shard} COMMAND ${name}_tests --gtest_brief=1 ${gtest_filter})
    set_tests_properties(${name}-${shard} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${shard};${leak_options}")
  endforeach()
endfunction()
add_compile_definitions(DEJABOARD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB reference_sources CONFIGURE_DEPENDS "reference/*.cpp")
add_library(dejaboard_reference STATIC ${reference_sources})
target_include_directories(dejaboard_reference PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
# The property tests spend most of their time here, and the sanitizers are after the product.
target_compile_options(dejaboard_reference PRIVATE -O2 -fno-sanitize=all)
target_link_libraries(dejaboard_reference PRIVATE dejaboard_search)

set(python_tests Python3::Interpreter -B -m unittest discover -v -s "${CMAKE_CURRENT_SOURCE_DIR}/cli")
set(environment "DEJABOARD=$<TARGET_FILE:dejaboard>")
if(NOT DEJABOARD_APP)
  list(APPEND environment DEJABOARD_WITHOUT_APP=1)
endif()

if(DEJABOARD_SANITIZERS STREQUAL "thread")
  add_gtest(thread threads/concurrency_test.cpp jobs/jobs_test.cpp)
  add_test(NAME server COMMAND ${python_tests} -k test_server -k test_stopping -k Pictures)
  add_test(NAME public COMMAND ${python_tests} -k test_public)
  list(APPEND environment DEJABOARD_SANITIZED=1 DEJABOARD_TEST_THREADS=3 TSAN_OPTIONS=exitcode=70)
  set_tests_properties(server public PROPERTIES ENVIRONMENT "${environment}")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS "*/*_test.cpp")
list(FILTER sources EXCLUDE REGEX "/(core|browser)_test.cpp$")
add_gtest(unit ${sources})
target_link_libraries(unit_tests PRIVATE ZXing::ZXing)

# The service and the browser's engine, in a program that links nothing but the core.
add_executable(core_tests service/core_test.cpp browser/browser_test.cpp)
target_include_directories(core_tests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_options(core_tests PRIVATE $<$<CONFIG:Release>:-O0>)
target_link_libraries(core_tests PRIVATE dejaboard_core fmt::fmt GTest::gmock GTest::gtest_main)
add_test(NAME core COMMAND core_tests --gtest_brief=1)

# It is loaded before the sanitizers have started.
add_library(fault_shim MODULE faults/fault_shim.cpp)
set_target_properties(fault_shim PROPERTIES LINK_OPTIONS "" CXX_VISIBILITY_PRESET default)
target_compile_options(fault_shim PRIVATE -fno-sanitize=all)

if(DEJABOARD_SANITIZERS)
  # The sanitizers get the tests of what comes from outside: files, damage, the sites and HTTP.
  foreach(subject convert damage duplicates files lean mosaic pictures public_connections released server sync)
    list(APPEND subjects -k test_${subject}.)
  endforeach()
endif()
# In halves, which can run side by side.
add_test(NAME commands-0 COMMAND ${python_tests} -p "test_[a-l]*.py" ${subjects})
add_test(NAME commands-1 COMMAND ${python_tests} -p "test_[!a-l]*.py" ${subjects})
if(DEJABOARD_SANITIZERS MATCHES fuzzer)
  add_executable(fuzz fuzz/fuzz.cpp)
  target_link_libraries(fuzz PRIVATE dejaboard_host PkgConfig::xxhash -fsanitize=fuzzer)
  set_target_properties(fuzz PROPERTIES BUILD_RPATH "${PROJECT_BINARY_DIR}")
  add_dependencies(fuzz dejaboard_io)
endif()
if(DEJABOARD_SANITIZERS)
  # The sanitizers' usual exit status would pass for "nothing found".
  list(APPEND environment DEJABOARD_SANITIZED=1 ASAN_OPTIONS=exitcode=70 UBSAN_OPTIONS=exitcode=70
       "${leak_options}")
elseif(DEJABOARD_APP)
  foreach(browser chromium firefox)
    add_test(NAME ${browser} COMMAND "${NODE}" node_modules/@playwright/test/cli.js test "--project=*-${browser}"
                                     --output=test-results/${browser} --pass-with-no-tests
             WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/web")
    set_tests_properties(${browser} PROPERTIES ENVIRONMENT "${environment}" COST 3)
  endforeach()
endif()
if(DEJABOARD_PYTHON)
  add_test(NAME python COMMAND "${Python_EXECUTABLE}" -B -m pytest tests/python WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(python PROPERTIES ENVIRONMENT "${environment};PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endif()
set_tests_properties(commands-0 commands-1 PROPERTIES ENVIRONMENT "${environment}" COST 2)
