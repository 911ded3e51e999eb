# One target a folder. A layer may include only those that it stands ABOVE; scripts/lint checks that.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "ABOVE;USES")
  file(GLOB sources CONFIGURE_DEPENDS "${name}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(dejaboard_${name} STATIC ${sources})
  list(TRANSFORM layer_ABOVE PREPEND dejaboard_)
  target_include_directories(dejaboard_${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(dejaboard_${name} PUBLIC ${layer_ABOVE} PRIVATE ${layer_USES})
endfunction()

add_library(dejaboard_system INTERFACE)
target_link_libraries(dejaboard_system INTERFACE ${CMAKE_DL_LIBS})

add_layer(chess)
add_layer(notation ABOVE chess USES fmt::fmt PkgConfig::utf8proc PkgConfig::xxhash simdjson::simdjson)
add_layer(picture ABOVE system notation USES fmt::fmt)
add_layer(mosaic ABOVE notation USES fmt::fmt PkgConfig::xxhash simdjson::simdjson
          nlohmann_json::nlohmann_json ZXing::ZXing ${CSV_LIBRARY})
add_layer(library ABOVE notation USES fmt::fmt SQLiteCpp SQLite::SQLite3 TBB::tbb PkgConfig::xxhash PkgConfig::zstd)
add_layer(ingest ABOVE system library mosaic
          USES fmt::fmt TBB::tbb BZip2::BZip2 LibLZMA::LibLZMA ZLIB::ZLIB PkgConfig::xxhash PkgConfig::zstd
               simdjson::simdjson)
add_layer(search ABOVE system library USES fmt::fmt TBB::tbb PkgConfig::hwy)
add_layer(report ABOVE picture ingest search USES fmt::fmt TBB::tbb nlohmann_json::nlohmann_json ${CSV_LIBRARY})
add_layer(server ABOVE system report USES fmt::fmt nlohmann_json::nlohmann_json PkgConfig::xxhash)
add_layer(cli ABOVE server USES fmt::fmt CLI11::CLI11 nlohmann_json::nlohmann_json)

target_sources(dejaboard_picture PRIVATE $<TARGET_OBJECTS:dejaboard_piece_art>)
target_sources(dejaboard_server PRIVATE $<TARGET_OBJECTS:dejaboard_assets>)
target_include_directories(dejaboard_server SYSTEM PRIVATE ${microhttpd_INCLUDE_DIRS})
target_include_directories(dejaboard_picture SYSTEM PRIVATE ${cairo_INCLUDE_DIRS})
target_include_directories(dejaboard_ingest SYSTEM PRIVATE ${archive_INCLUDE_DIRS} ${curl_INCLUDE_DIRS})
# Most of what these hash is a few bytes long, and the call would take longer than the work.
target_compile_definitions(dejaboard_notation PRIVATE XXH_INLINE_ALL)
target_compile_definitions(dejaboard_library PRIVATE XXH_INLINE_ALL)
foreach(layer ingest server cli)
  target_compile_definitions(dejaboard_${layer} PRIVATE DEJABOARD_VERSION="${PROJECT_VERSION}")
endforeach()

# Highway includes this file into itself.
set_source_files_properties(search/kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(dejaboard cli/main.cpp)
target_link_libraries(dejaboard PRIVATE dejaboard_cli TBB::tbb)
