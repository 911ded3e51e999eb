cmake_minimum_required(VERSION 3.25)
project(dejaboard VERSION 0.1.0 DESCRIPTION "Finds a chess game from a half-remembered position" LANGUAGES C CXX)

option(DEJABOARD_TESTS "Build the tests and benchmarks" OFF)
set(DEJABOARD_SANITIZERS "" CACHE STRING "A list for -fsanitize=, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(web)
add_subdirectory(src)
include(cmake/install.cmake)
if(DEJABOARD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
