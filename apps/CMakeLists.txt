# The front ends see the public face, and of the engine's folders only base and platform.
add_layer(settings ABOVE platform USES dejaboard::dejaboard)
add_layer(server ABOVE platform USES dejaboard::dejaboard nlohmann_json::nlohmann_json
          MODULE_USES PkgConfig::microhttpd WITHOUT server/no_assets.cpp)
target_include_directories(dejaboard_server_module PRIVATE "${PROJECT_SOURCE_DIR}/include")
add_layer(cli ABOVE server settings USES dejaboard::dejaboard CLI11::CLI11 WITHOUT cli/main.cpp)

if(DEJABOARD_APP)
  target_link_libraries(dejaboard_server PRIVATE dejaboard_assets)
else()
  target_sources(dejaboard_server PRIVATE server/no_assets.cpp)
endif()

add_executable(dejaboard cli/main.cpp)
target_link_libraries(dejaboard PRIVATE dejaboard::dejaboard dejaboard_cli)
file(RELATIVE_PATH to_libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set_target_properties(dejaboard PROPERTIES INSTALL_RPATH "$ORIGIN/${to_libraries}")
