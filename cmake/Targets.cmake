# The libraries' file names carry it too, so a program that must be rebuilt fails to start instead of misbehaving.
set(abi_header ${PROJECT_SOURCE_DIR}/adanet/options/plugin.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${abi_header})
file(STRINGS ${abi_header} abi_line REGEX "plugin_abi_version = [0-9]+")
string(REGEX REPLACE ".*= ([0-9]+).*" "\\1" ADANET_ABI_VERSION "${abi_line}")

# The settings that every target of this project is compiled with.
function(adanet_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Designated initialisers leave fields to their defaults on purpose. Nothing reads errno after a maths call.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers
    -fno-math-errno)
  # Under CMAKE_UNITY_BUILD, only what adanet_group_by_folder has grouped is compiled together.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  if(ADANET_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# Lets a unity build compile each folder's sources as one, so that their common templates are compiled once. A folder's
# files therefore cannot repeat a private name. Highway's files include themselves, and stay apart.
function(adanet_group_by_folder)
  foreach(source IN LISTS ARGN)
    file(STRINGS ${source} includes_itself REGEX "<hwy/foreach_target.h>")
    if(NOT includes_itself)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(MAKE_C_IDENTIFIER ${folder} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# A layer: the library adanet::<name>, made of this folder's sources. It may include the one layer named by ABOVE and
# all below that. Layers are shared libraries, so that a program and its plugins have one copy between them.
function(adanet_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "ABOVE" "USES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(adanet_${name} SHARED ${sources})
  adanet_group_by_folder(${sources})
  add_library(adanet::${name} ALIAS adanet_${name})
  set_target_properties(adanet_${name} PROPERTIES EXPORT_NAME ${name} SOVERSION ${ADANET_ABI_VERSION})
  target_precompile_headers(adanet_${name} PRIVATE <cmake/precompiled.h>)
  # Calls within a layer stay as direct as in a static library.
  target_compile_options(adanet_${name} PRIVATE -fno-semantic-interposition -fvisibility-inlines-hidden)
  target_link_options(adanet_${name} PRIVATE LINKER:-Bsymbolic-functions)
  if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize) # Clang leaves the sanitizers' symbols to the program.
    target_link_options(adanet_${name} PRIVATE LINKER:--no-undefined)
  endif()
  adanet_configure_target(adanet_${name})
  target_include_directories(adanet_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  # Users of the installed layers need none of these libraries' CMake packages.
  foreach(library fmt::fmt ${layer_USES})
    target_link_libraries(adanet_${name} PRIVATE $<BUILD_INTERFACE:${library}>)
  endforeach()
  if(layer_ABOVE)
    target_link_libraries(adanet_${name} PUBLIC adanet::${layer_ABOVE})
  endif()
endfunction()
