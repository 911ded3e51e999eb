# Generates C++ from npm packages: the piece drawings, and the bundled web app.
find_program(NODE NAMES node nodejs REQUIRED)
find_program(NPM npm REQUIRED)

# All presets share node_modules. The tools for tests and linting are fetched only for a build with tests.
set(installed "${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.installed")
if(DEJABOARD_TESTS)
  set(scope --include=dev)
  set(stamps "${installed}-dev" "${installed}")
else()
  set(scope --omit=dev)
  set(stamps "${installed}")
endif()
add_custom_command(
  OUTPUT ${stamps}
  COMMAND "${CMAKE_COMMAND}" "-DNPM=${NPM}" "-DSCOPE=${scope}" "-DSTAMPS=${stamps}" -P tools/install.cmake
  DEPENDS package-lock.json
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  COMMENT "Fetching the web app's packages"
  VERBATIM)

set(piece_art_source "${CMAKE_CURRENT_BINARY_DIR}/piece_art.cpp")
add_custom_command(
  OUTPUT "${piece_art_source}"
  COMMAND "${NODE}" tools/piece-art.js "${piece_art_source}"
  DEPENDS tools/piece-art.js ${stamps}
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  VERBATIM)
add_library(dejaboard_piece_art STATIC "${piece_art_source}")
target_link_libraries(dejaboard_piece_art PRIVATE dejaboard_picture_headers)
# scripts/site bundles the app itself.
if(EMSCRIPTEN)
  return()
endif()

set(assets_source "${CMAKE_CURRENT_BINARY_DIR}/assets.cpp")
file(GLOB_RECURSE app_sources CONFIGURE_DEPENDS "src/*")
list(FILTER app_sources EXCLUDE REGEX "\\.d\\.ts$|/src/site/")  # The generated types, and the static site.
set(other_assets NOTICE.md docs/tiles.tsv examples/classics.pgn apps/server/openapi.yaml)
list(TRANSFORM other_assets PREPEND "${PROJECT_SOURCE_DIR}/")
add_custom_command(
  OUTPUT "${assets_source}"
  COMMAND "${NODE}" tools/bundle.js "${assets_source}" "${PROJECT_VERSION}"
  DEPENDS tools/bundle.js tools/app-files.js ${stamps} ${app_sources} ${other_assets}
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  VERBATIM)
add_library(dejaboard_assets STATIC "${assets_source}")
target_link_libraries(dejaboard_assets PRIVATE dejaboard_server_headers)
target_compile_options(dejaboard_assets PRIVATE -Wno-overlength-strings)
# Both need the packages, and only one target may own the rule that fetches them.
add_dependencies(dejaboard_assets dejaboard_piece_art)
