find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB sources CONFIGURE_DEPENDS "*/*.cpp")
add_executable(unit_tests ${sources})
target_include_directories(unit_tests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(unit_tests PRIVATE DEJABOARD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The tests' own code is quick to run and slow to optimise.
target_compile_options(unit_tests PRIVATE -O0)
target_link_libraries(unit_tests PRIVATE dejaboard_report TBB::tbb ZXing::ZXing GTest::gmock GTest::gtest_main)
add_test(NAME unit COMMAND unit_tests --gtest_brief=1)

add_test(NAME commands COMMAND Python3::Interpreter -B -m unittest discover -v -s "${CMAKE_CURRENT_SOURCE_DIR}/cli")


add_test(NAME browser COMMAND "${NODE}" node_modules/@playwright/test/cli.js test
         WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/web")
set_tests_properties(commands browser PROPERTIES ENVIRONMENT "DEJABOARD=$<TARGET_FILE:dejaboard>")
