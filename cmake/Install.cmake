include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The public API is these headers and whatever they include. No other header is installed.
file(GLOB public_headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include include/adanet/*.h)
list(APPEND public_headers adanet/graph/module.h adanet/graph/networks.h adanet/model/graph_file.h
  adanet/model/parameter_file.h adanet/serving/model.h)

# Every installed header is under adanet/, so that no other name enters a user's include path.
set(upper_layers "heads|subnetworks|ensemble|estimator")
set(installed_headers "")
while(public_headers)
  list(POP_FRONT public_headers header)
  if(header IN_LIST installed_headers)
    continue()
  endif()
  list(APPEND installed_headers ${header})
  set(source ${PROJECT_SOURCE_DIR}/${header})
  if(NOT EXISTS ${source})
    set(source ${PROJECT_SOURCE_DIR}/include/${header})
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(STRINGS ${source} included REGEX "^#include \"")
  list(TRANSFORM included REPLACE "^#include \"([^\"]+)\".*" "\\1")
  list(APPEND public_headers ${included})

  file(READ ${source} text)
  if(NOT text MATCHES "#pragma GCC visibility push" AND NOT source MATCHES "/include/adanet/[^/]*$")
    message(FATAL_ERROR "${header} is included by a public header, but exports nothing")
  endif()
  string(REGEX REPLACE "#include \"(${upper_layers})/" "#include \"adanet/\\1/" text "${text}")
  string(REGEX REPLACE "^(${upper_layers})/" "adanet/\\1/" header ${header})
  file(WRITE ${PROJECT_BINARY_DIR}/installed_headers/${header} "${text}")
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${PROJECT_BINARY_DIR}/installed_headers/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${folder})
endwhile()

set(libraries adanet_adanet_library adanet_core_library)
file(RELATIVE_PATH from_program_to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(${libraries} PROPERTIES INSTALL_RPATH $ORIGIN)
set_target_properties(adanet PROPERTIES INSTALL_RPATH "$ORIGIN/${from_program_to_libraries};$ORIGIN/../lib")
# CMake pads a search path that installing will rewrite with empty entries, which the loader takes for the working folder.
set_target_properties(adanet ${libraries} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
if(SKBUILD) # A wheel has a command of its own, and cannot hold links.
  set(links NAMELINK_SKIP)
else()
  install(TARGETS adanet)
endif()
install(TARGETS ${libraries} EXPORT adanet LIBRARY ${links} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/adanet)
install(EXPORT adanet NAMESPACE adanet:: FILE adanetConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(adanetConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/adanetConfigVersion.cmake DESTINATION ${package_folder})
