add_compile_definitions(DEJABOARD_VERSION="${PROJECT_VERSION}")

# The core. It needs no file system, database or threads of its own, and declares what it asks of its host.
add_layer(base USES PkgConfig::utf8proc)
# The engine throws and fills in these plain values of the public face as they are.
foreach(header error export options reports stop)
  reveal(dejaboard_base_headers "${PROJECT_SOURCE_DIR}/include/dejaboard/${header}.hpp" dejaboard/${header}.hpp)
endforeach()

add_layer(chess ABOVE base)
add_layer(notation ABOVE chess USES PkgConfig::xxhash simdjson::simdjson)
add_layer(segment ABOVE notation USES PkgConfig::xxhash PkgConfig::zstd)
add_layer(query ABOVE notation)
embed_text(notation endings)
embed_text(notation openings)
embed_text(notation speeds)
embed_text(query event_words)
embed_text(query motifs)
embed_text(query opening_names)
embed_text(query name_words)
embed_text(query nicknames)
embed_text(query players)
add_layer(words ABOVE query)
embed_text(words vocabulary)
add_layer(search ABOVE segment query USES cereal::cereal PkgConfig::hwy PkgConfig::xxhash)
add_layer(collection ABOVE search USES PkgConfig::xxhash)
add_layer(input ABOVE notation USES ZLIB::ZLIB PkgConfig::zstd simdjson::simdjson)
add_layer(import ABOVE input collection)
add_layer(accounts ABOVE import USES simdjson::simdjson)
add_layer(picture ABOVE notation WITHOUT picture/plain_pieces.cpp)
add_layer(vision ABOVE chess)
embed_bytes(vision squares.net)
embed_bytes(vision coordinates.net)
add_layer(mosaic ABOVE input picture
          USES PkgConfig::xxhash simdjson::simdjson nlohmann_json::nlohmann_json ZXing::ZXing ${CSV_LIBRARY})
add_layer(api ABOVE collection import mosaic vision words USES cereal::cereal nlohmann_json::nlohmann_json ${CSV_LIBRARY})
target_include_directories(dejaboard_api_headers INTERFACE "${PROJECT_SOURCE_DIR}/include")
add_layer(service ABOVE api USES nlohmann_json::nlohmann_json)
add_layer(browser ABOVE service accounts USES nlohmann_json::nlohmann_json)

# The core with a minimal host. It links no SQLite, oneTBB, libcurl or Cairo.
add_layer(portable ABOVE browser USES PkgConfig::uchardet WITHOUT portable/without_formats.cpp)
if(NOT EMSCRIPTEN)
  target_sources(dejaboard_portable PRIVATE portable/without_formats.cpp)
endif()
link_first(dejaboard_portable)
add_library(dejaboard_core INTERFACE CMakeLists.txt)
target_link_libraries(dejaboard_core INTERFACE dejaboard_portable)
add_dependencies(dejaboard_core dejaboard_portable dejaboard_service)
if(NOT EMSCRIPTEN)
  set_target_properties(dejaboard_core dejaboard_portable dejaboard_browser PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(DEJABOARD_APP)
  target_link_libraries(dejaboard_picture PRIVATE dejaboard_piece_art)
else()
  target_sources(dejaboard_picture PRIVATE picture/plain_pieces.cpp)
endif()


foreach(layer notation segment search collection)
  # Most of what these hash is a few bytes long, and the call would take longer than the work.
  target_compile_definitions(dejaboard_${layer} PRIVATE XXH_INLINE_ALL)
endforeach()
if(EMSCRIPTEN)
  # Every visitor downloads this code, so its size counts as well.
  optimise(-O2 base chess notation segment search vision)
  optimise(-Os collection input import mosaic)
else()
  optimise(-O3 base chess notation segment search collection input import vision)
  optimise(-O2 mosaic api)
endif()
if(DEJABOARD_SANITIZERS MATCHES address)
  # Optimising under the sanitizers takes five times as long, which only the property tests of these win back.
  foreach(layer base chess notation segment search vision)
    target_compile_options(dejaboard_${layer} PRIVATE -O1)
  endforeach()
  # No parser is here to guide the fuzzer through, and the kernels' intrinsics take minutes to instrument.
  target_compile_options(dejaboard_search PRIVATE -fno-sanitize=fuzzer-no-link)
  set_source_files_properties(search/kernels/available_kernels.cpp search/kernels/board_kernel.cpp
                              PROPERTIES COMPILE_OPTIONS "-fno-sanitize=undefined;-fno-sanitize-address-use-after-scope")
endif()
if(DEJABOARD_SANITIZERS)
  target_compile_definitions(dejaboard_search PRIVATE DEJABOARD_FEW_KERNELS)
endif()
# GCC's budget for inlining is by the file, and this folder would use it up before the loops of an export.
target_compile_options(dejaboard_notation PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=large-unit-insns=100000>)
# Highway includes each kernel into itself. plain_moves.cpp is tuned as a file of its own.
set_source_files_properties(search/kernels/available_kernels.cpp search/kernels/board_kernel.cpp notation/pgn/plain_moves.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(EMSCRIPTEN)
  return()
endif()

# The native folders.
add_layer(platform ABOVE base USES ${CMAKE_DL_LIBS} WITHOUT platform/threads.cpp)
target_compile_definitions(dejaboard_platform PRIVATE DEJABOARD_MODULE="$<TARGET_FILE_NAME:dejaboard_io>")
target_link_libraries(dejaboard_io PRIVATE dejaboard_base)
add_layer(native ABOVE platform input MODULE_USES PkgConfig::archive PkgConfig::uchardet)
link_first(dejaboard_native)
if(DEJABOARD_SANITIZERS STREQUAL "thread")
  # The system's oneTBB is not instrumented, so ThreadSanitizer would take its hand-overs for races.
  target_sources(dejaboard_native PRIVATE "${PROJECT_SOURCE_DIR}/tests/threads/std_threads.cpp")
  target_link_libraries(dejaboard_native PRIVATE Threads::Threads)
else()
  target_sources(dejaboard_native PRIVATE platform/threads.cpp)
  target_link_libraries(dejaboard_native PRIVATE TBB::tbb)
endif()
add_layer(library ABOVE import native USES SQLiteCpp SQLite::SQLite3 PkgConfig::xxhash)
add_layer(sites ABOVE library accounts MODULE_USES PkgConfig::curl)
add_layer(jobs ABOVE sites USES SQLiteCpp PkgConfig::xxhash Threads::Threads)
add_layer(visitors ABOVE jobs USES Threads::Threads)
add_layer(cluster ABOVE import native USES cereal::cereal nlohmann_json::nlohmann_json)
add_layer(host ABOVE service cluster visitors
          MODULE_USES PkgConfig::cairo PkgConfig::pango PkgConfig::icu PkgConfig::picture_formats)
link_first(dejaboard_host)

# The engine, as programs link to it. It exports only what include/dejaboard declares.
add_library(dejaboard_engine SHARED $<TARGET_OBJECTS:dejaboard_api> $<TARGET_OBJECTS:dejaboard_service>)
add_library(dejaboard::dejaboard ALIAS dejaboard_engine)
set_target_properties(dejaboard_engine PROPERTIES OUTPUT_NAME dejaboard EXPORT_NAME dejaboard
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION} BUILD_RPATH "$ORIGIN" INSTALL_RPATH "$ORIGIN")
target_compile_features(dejaboard_engine PUBLIC cxx_std_20)
target_include_directories(dejaboard_engine INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                           "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(dejaboard_engine PRIVATE dejaboard_host)
if(LINUX)
  # Its own copies of the standard templates are then called directly, and not looked up at each start.
  target_link_options(dejaboard_engine PRIVATE -Wl,-Bsymbolic-functions)
endif()
add_dependencies(dejaboard_engine dejaboard_io)

# Clang 14 cannot compile coroutines with the sanitizer's check of calls through function pointers.
if(DEJABOARD_SANITIZERS MATCHES undefined AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  foreach(layer accounts browser sites)
    target_compile_options(dejaboard_${layer} PRIVATE -fno-sanitize=function)
  endforeach()
endif()
