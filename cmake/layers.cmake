# Each folder is a target, and its compiler can find only its own headers and those of the folders that it stands
# ABOVE. So an include that points the wrong way does not compile.

# Lets `target`, and what stands above it, include `path` as `name`.
function(reveal target path name)
  set(root "${PROJECT_BINARY_DIR}/layers/${target}")
  cmake_path(GET name PARENT_PATH folder)
  file(MAKE_DIRECTORY "${root}/${folder}")
  file(CREATE_LINK "${path}" "${root}/${name}" SYMBOLIC)
  target_include_directories(${target} INTERFACE "${root}")
endfunction()

# A release is built with -O1, which keeps the first build short, but for the folders whose speed shows.
function(optimise level)
  foreach(name IN LISTS ARGN)
    target_compile_options(dejaboard_${name} PRIVATE $<$<CONFIG:Release>:${level}>)
  endforeach()
endfunction()

if(NOT EMSCRIPTEN)
  # The files named *.module.cpp; see src/platform/module.hpp.
  add_library(dejaboard_io MODULE)
  set_target_properties(dejaboard_io PROPERTIES OUTPUT_NAME "dejaboard-io-${PROJECT_VERSION}")
endif()

# Puts the objects of the static library `target` first on the link line of whatever links to it. For code that
# defines what lower folders only declare: a linker does not go back to an earlier library for a symbol.
function(link_first target)
  target_link_libraries(${target} INTERFACE $<TARGET_OBJECTS:${target}>)
endfunction()

# add_layer(FOLDER [ABOVE layers] [USES libraries] [MODULE_USES libraries] [WITHOUT files])
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "ABOVE;USES;MODULE_USES;WITHOUT")
  list(TRANSFORM layer_ABOVE PREPEND dejaboard_)
  add_library(dejaboard_${name}_headers INTERFACE)
  reveal(dejaboard_${name}_headers "${CMAKE_CURRENT_SOURCE_DIR}/${name}" ${name})
  list(TRANSFORM layer_ABOVE APPEND _headers OUTPUT_VARIABLE headers_below)
  target_link_libraries(dejaboard_${name}_headers INTERFACE ${headers_below})

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${name}/*.cpp")
  file(GLOB_RECURSE module_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${name}/*.module.cpp")
  list(REMOVE_ITEM sources ${module_sources} ${layer_WITHOUT})
  add_library(dejaboard_${name} STATIC ${sources})
  target_link_libraries(dejaboard_${name} PUBLIC dejaboard_${name}_headers ${layer_ABOVE} PRIVATE fmt::fmt ${layer_USES})

  if(module_sources)
    add_library(dejaboard_${name}_module OBJECT ${module_sources})
    target_link_libraries(dejaboard_${name}_module PRIVATE dejaboard_${name}_headers fmt::fmt ${layer_MODULE_USES})
    target_link_libraries(dejaboard_io PRIVATE dejaboard_${name}_module)
  endif()
endfunction()

# Builds LAYER/NAME.txt in as a string literal, NAME.inc, so that a search reads no file for it.
function(embed_text layer name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${layer}/${name}.txt)
  file(READ ${layer}/${name}.txt text)
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "R\"text(@text@)text\"\n" @ONLY)
  target_include_directories(dejaboard_${layer} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded")
endfunction()

# The same for a binary file, LAYER/NAME.EXTENSION. Its literal has the suffix `sv`, since the bytes may be zeros.
function(embed_bytes layer file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${layer}/${file})
  file(READ ${layer}/${file} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  cmake_path(GET file STEM name)
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "\"@escaped@\"sv\n" @ONLY)
  target_include_directories(dejaboard_${layer} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded")
  target_compile_options(dejaboard_${layer} PRIVATE -Wno-overlength-strings)
endfunction()
