# The libraries' file names carry it too, so a program that must be rebuilt fails to start instead of misbehaving.
set(abi_header ${PROJECT_SOURCE_DIR}/adanet/registry/plugin.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${abi_header})
file(STRINGS ${abi_header} abi_line REGEX "plugin_abi_version = [0-9]+")
string(REGEX REPLACE ".*= ([0-9]+).*" "\\1" ADANET_ABI_VERSION "${abi_line}")

string(REGEX MATCH -fsanitize ADANET_SANITIZED "${CMAKE_CXX_FLAGS}")

# The settings that every target of this project is compiled with.
function(adanet_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Designated initialisers leave fields to their defaults on purpose. Nothing reads errno after a maths call.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers
    -fno-math-errno)
  # Only what an installed header declares is exported, between its visibility pragmas.
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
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
    elseif(ADANET_SANITIZED) # The preset's -Og compiles the rest in half the time, but kernels need their inlining.
      set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS -O1)
      set_property(SOURCE ${source} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
endfunction()

# A layer: the objects of all the sources under this folder, or else of those under its FOLDERS and those that match
# FILES. Paths that match EXCEPT are left out.
function(adanet_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "EXCEPT" "FOLDERS;FILES;USES")
  if(NOT layer_FOLDERS AND NOT layer_FILES)
    set(layer_FOLDERS ${CMAKE_CURRENT_SOURCE_DIR})
  endif()
  set(sources "")
  if(layer_FILES)
    file(GLOB sources CONFIGURE_DEPENDS ${layer_FILES})
  endif()
  foreach(folder IN LISTS layer_FOLDERS)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(APPEND sources ${found})
  endforeach()
  if(layer_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "${layer_EXCEPT}[^/]*$")
  endif()
  set(target adanet_${name}_layer)
  add_library(${target} OBJECT ${sources})
  adanet_group_by_folder(${sources})
  adanet_configure_target(${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_precompile_headers(${target} PRIVATE <cmake/precompiled.h>)
  # Calls to exported functions stay as direct as in a static library.
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  target_link_libraries(${target} PRIVATE fmt::fmt ${layer_USES})
endfunction()

# Puts the named layers into a library or a program, which can then call their private functions too.
function(adanet_link_layers target)
  foreach(layer IN LISTS ARGN)
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:adanet_${layer}_layer>)
  endforeach()
endfunction()

# The shared library adanet::<name>, in the file lib<file>.so. Its users need none of the layers' own libraries.
function(adanet_add_library name file)
  set(target adanet_${name}_library)
  add_library(${target} SHARED)
  add_library(adanet::${name} ALIAS ${target})
  adanet_link_layers(${target} ${ARGN})
  set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} OUTPUT_NAME ${file} SOVERSION ${ADANET_ABI_VERSION} LINK_DEPENDS ${exports})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR};${PROJECT_SOURCE_DIR}/include>")
  target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions LINKER:--version-script=${exports})
  if(NOT ADANET_SANITIZED) # Clang leaves the sanitizers' symbols to the program.
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
  endif()
endfunction()
