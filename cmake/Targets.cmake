# The settings that every target of this project is compiled with.
function(adanet_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Designated initialisers leave fields to their defaults on purpose. Nothing reads errno after a maths call.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers
    -fno-math-errno)
  if(ADANET_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# A layer: the library adanet::<name>, which may include the one layer named by ABOVE and all below that.
function(adanet_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "ABOVE" "SOURCES;USES")
  add_library(adanet_${name} STATIC ${layer_SOURCES})
  add_library(adanet::${name} ALIAS adanet_${name})
  adanet_configure_target(adanet_${name})
  target_include_directories(adanet_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(adanet_${name} PRIVATE fmt::fmt ${layer_USES})
  if(layer_ABOVE)
    target_link_libraries(adanet_${name} PUBLIC adanet::${layer_ABOVE})
  endif()
endfunction()
