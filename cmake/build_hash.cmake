# Defines dejaboard::build_hash(), a hash of the version and of the sources of the engine and the Python package. Only
# their relative names and their text count, so a checkout and its sdist have the same hash on every machine.
#
# The top CMakeLists.txt includes this file after src/. The build then runs it as a script whenever a source has changed.

if(CMAKE_SCRIPT_MODE_FILE)
  include("${INPUTS}")
  set(digests "${version}\n")
  foreach(source IN LISTS sources)
    file(READ "${CMAKE_CURRENT_LIST_DIR}/../${source}" text)
    # Git may check a file out with either kind of line ending.
    string(REPLACE "\r\n" "\n" text "${text}")
    string(SHA256 digest "${text}")
    string(APPEND digests "${digest} ${source}\n")
  endforeach()
  string(SHA256 hash "${digests}")
  string(SUBSTRING "${hash}" 0 16 hash)
  file(WRITE "${OUTPUT}" "#include \"dejaboard/build_hash.hpp\"\n\nconst char* dejaboard::build_hash() { return \"${hash}\"; }\n")
  return()
endif()

block()
  set(patterns include/*.hpp src/*.[ch]pp src/*.txt python/native/*.[ch]pp python/dejaboard/*.py)
  list(TRANSFORM patterns PREPEND "${PROJECT_SOURCE_DIR}/")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${patterns})
  # Editors keep hidden files, such as .#plan.cpp, beside the sources.
  list(FILTER sources EXCLUDE REGEX "/\\.")
  list(SORT sources)

  # This file changes when a source is added or removed, which the sources' own times would not show.
  set(inputs "${PROJECT_BINARY_DIR}/build_hash_inputs.cmake")
  file(CONFIGURE OUTPUT "${inputs}" CONTENT "set(version @PROJECT_VERSION@)\nset(sources \"@sources@\")\n" @ONLY)
  list(TRANSFORM sources PREPEND "${PROJECT_SOURCE_DIR}/")
  set(output "${PROJECT_BINARY_DIR}/build_hash.cpp")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DINPUTS=${inputs}" "-DOUTPUT=${output}" -P "${CMAKE_CURRENT_LIST_FILE}"
    DEPENDS "${inputs}" "${CMAKE_CURRENT_LIST_FILE}" ${sources}
    VERBATIM)

  add_library(dejaboard_build_hash STATIC "${output}")
  set_target_properties(dejaboard_build_hash PROPERTIES UNITY_BUILD OFF)
  target_include_directories(dejaboard_build_hash PRIVATE "${PROJECT_SOURCE_DIR}/include")
  reveal(dejaboard_search_headers "${PROJECT_SOURCE_DIR}/include/dejaboard/build_hash.hpp" dejaboard/build_hash.hpp)
  target_link_libraries(dejaboard_search PRIVATE dejaboard_build_hash)
endblock()
