find_package(Boost CONFIG REQUIRED COMPONENTS unit_test_framework)

# Tests spend their time in the layers, so optimising or instrumenting them would only slow the build.
function(adanet_configure_test_target target)
  adanet_configure_target(${target})
  target_compile_options(${target} PRIVATE -O0 -fno-sanitize=all)
  target_compile_definitions(${target} PRIVATE BOOST_TEST_DYN_LINK $<$<BOOL:${ADANET_SANITIZED}>:ADANET_SANITIZED>)
  target_link_libraries(${target} PRIVATE Boost::unit_test_framework fmt::fmt hwy::hwy ZLIB::ZLIB TBB::tbb)
endfunction()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
adanet_configure_test_target(test_support)
target_precompile_headers(test_support PRIVATE <tests/support/precompiled.h>)
set_source_files_properties(support/paths.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS
  "ADANET_PROGRAM=\"$<TARGET_FILE:adanet>\";ADANET_SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")

# The program <name>_tests, made of the sources that follow.
function(adanet_add_test_program name)
  # The layers come first, so that the linker keeps their copy of an inline function and not a test's.
  list(TRANSFORM ADANET_SEARCH_LAYERS REPLACE ".+" "$<TARGET_OBJECTS:adanet_\\0_layer>" OUTPUT_VARIABLE objects)
  add_executable(${name}_tests ${objects} ${ARGN})
  adanet_link_layers(${name}_tests ${ADANET_SEARCH_LAYERS})
  adanet_group_by_folder(${ARGN})
  adanet_configure_test_target(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE test_support)
  target_precompile_headers(${name}_tests REUSE_FROM test_support)
  add_test(NAME ${name} COMMAND ${name}_tests --report_level=short --no_color_output)
  set_tests_properties(${name} PROPERTIES LABELS unit)
endfunction()

foreach(layer IN LISTS ADANET_LAYERS)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*_test.cpp)
  adanet_add_test_program(${layer} ${sources})
endforeach()
add_dependencies(cli_tests adanet)

file(GLOB_RECURSE python_tests CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS python_tests)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "\\1" name ${file})
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/support/run_pytest ${file})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT "ADANET_PROGRAM=$<TARGET_FILE:adanet>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endforeach()

set_property(TEST architectures PROPERTY FIXTURES_REQUIRED installed)
set_property(TEST architectures APPEND PROPERTY ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")

# A folder with a list of its own builds what its tests need.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
