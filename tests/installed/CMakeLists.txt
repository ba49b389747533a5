# The examples are projects of their own, and are tested as their users build them: against an installed copy.
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check install ${prefix} ${PROJECT_BINARY_DIR})
set_tests_properties(install PROPERTIES FIXTURES_SETUP installed)
foreach(example surface plugin embed xgboost)
  add_test(NAME ${example}_example COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${example} ${prefix})
  set_tests_properties(${example}_example PROPERTIES FIXTURES_REQUIRED installed SKIP_RETURN_CODE 77
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")
endforeach()

# Never built. It gives clang-tidy their compile commands.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*/*.cpp surface/*.cpp)
add_library(examples_to_lint OBJECT EXCLUDE_FROM_ALL ${sources})
set_target_properties(examples_to_lint PROPERTIES UNITY_BUILD OFF)
target_link_libraries(examples_to_lint PRIVATE adanet::adanet xtensor xtensor-blas)
