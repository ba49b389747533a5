find_package(Boost CONFIG REQUIRED COMPONENTS unit_test_framework)

# Tests spend their time in the libraries, so optimising them would only slow the build.
function(adanet_configure_test_target target)
  adanet_configure_target(${target})
  target_compile_options(${target} PRIVATE -O0)
  target_compile_definitions(${target} PRIVATE
    BOOST_TEST_DYN_LINK ADANET_PROGRAM="$<TARGET_FILE:adanet>" ADANET_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE adanet::estimator Boost::unit_test_framework fmt::fmt hwy::hwy)
endfunction()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
adanet_configure_test_target(test_support)
target_precompile_headers(test_support PRIVATE support/precompiled.h)

foreach(layer IN LISTS ADANET_LAYERS)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*_test.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(${layer}_tests ${sources})
  adanet_configure_test_target(${layer}_tests)
  target_link_libraries(${layer}_tests PRIVATE test_support)
  target_precompile_headers(${layer}_tests REUSE_FROM test_support)
  add_test(NAME ${layer} COMMAND ${layer}_tests --report_level=short --no_color_output)
endforeach()
if(TARGET cli_tests)
  add_dependencies(cli_tests adanet)
endif()

# A pytest file, and the Python modules that it is skipped without.
function(adanet_add_python_test name file)
  add_test(NAME ${name}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/support/run_pytest ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT ADANET_PROGRAM=$<TARGET_FILE:adanet>)
endfunction()

adanet_add_python_test(scikit_learn outside/test_scikit_learn.py sklearn)
adanet_add_python_test(json_schema outside/test_json_schema.py jsonschema yaml)
adanet_add_python_test(check_layers scripts/test_check_layers.py)
