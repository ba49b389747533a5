# The example in C, linked with the core library alone. The command line's tests run it.
add_executable(predict_row ${PROJECT_SOURCE_DIR}/examples/serving/predict_row.c)
set_target_properties(predict_row PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(predict_row PRIVATE -Wall -Wextra -Wpedantic $<$<BOOL:${ADANET_WARNINGS_AS_ERRORS}>:-Werror>)
target_link_libraries(predict_row PRIVATE adanet::core)
add_dependencies(cli_tests predict_row)
