# The core in WebAssembly, for the static site's workers: engine.js and engine.wasm.
add_executable(engine bindings.cpp formats.cpp "${PROJECT_SOURCE_DIR}/src/native/archive.module.cpp")
add_library(engine_headers INTERFACE)
reveal(engine_headers "${CMAKE_CURRENT_SOURCE_DIR}" worker)
foreach(header native/archive.hpp platform/module.hpp)
  reveal(engine_headers "${PROJECT_SOURCE_DIR}/src/${header}" ${header})
endforeach()
target_link_libraries(engine PRIVATE engine_headers dejaboard_core PkgConfig::archive embind)
target_link_options(
  engine PRIVATE
  # Above -O1 it would run Binaryen, of which conda-forge's Emscripten has too old a version.
  -O1 --no-entry -sASSERTIONS=0 -sFILESYSTEM=0 -sENVIRONMENT=worker -sMODULARIZE
  -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile
  # Without Binaryen nothing else would shorten the numbers that the linker pads to five bytes.
  -Wl,--compress-relocations
  # The page's security policy forbids eval.
  -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB -sINITIAL_HEAP=16MB)
