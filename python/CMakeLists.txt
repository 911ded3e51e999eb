find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

# nanobind's own sources are not held to this project's warnings.
set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
set(CMAKE_UNITY_BUILD OFF)
file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS ${sources})
target_include_directories(_core PRIVATE .)
target_link_libraries(_core PRIVATE dejaboard::dejaboard dejaboard_cli)

# With this folder on PYTHONPATH, the package runs from the checkout.
set(package "${CMAKE_CURRENT_BINARY_DIR}/dejaboard")
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${package}" INSTALL_RPATH "$ORIGIN/${CMAKE_INSTALL_LIBDIR}"
                      UNITY_BUILD ON COMPILE_WARNING_AS_ERROR ON)
file(MAKE_DIRECTORY "${package}/bin")
file(CREATE_LINK "${PROJECT_BINARY_DIR}/dejaboard" "${package}/bin/dejaboard" SYMBOLIC)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/dejaboard" dejaboard/*)
foreach(module IN LISTS modules)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/dejaboard/${module}" "${package}/${module}" SYMBOLIC)
endforeach()

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION . COMPONENT python)
  install(TARGETS dejaboard dejaboard_engine dejaboard_io RUNTIME COMPONENT python LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}"
          COMPONENT python NAMELINK_SKIP)
endif()
