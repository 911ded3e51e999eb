# `cmake --compile-no-warning-as-error` lifts this for a compiler with new opinions.
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Wno-missing-field-initializers -Wno-trigraphs)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 and 13 raise these inside std::string, std::vector and std::optional (bugs 105329, 109442, 80635).
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-stringop-overflow -Wno-array-bounds)
  # GCC would otherwise spend a tenth of the first build collecting its own garbage.
  add_compile_options(--param=ggc-min-heapsize=786432)
endif()

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-msimd128 -fwasm-exceptions)
endif()

if(DEJABOARD_SANITIZERS)
  add_compile_options(-fsanitize=${DEJABOARD_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${DEJABOARD_SANITIZERS})
  if(DEJABOARD_SANITIZERS MATCHES fuzzer)
    # Tracing each comparison makes unoptimised code several times slower.
    add_compile_options(-fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)
  endif()
endif()

set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# See `optimise` in layers.cmake.
if(EMSCRIPTEN)
  set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
else()
  string(REPLACE "-O3" "-O1" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

# Each shared library that is named but not used would still be loaded at every start.
if(LINUX)
  add_compile_options(-ffunction-sections -fno-semantic-interposition)
  add_link_options(-Wl,--as-needed -Wl,--gc-sections)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}")
endif()
