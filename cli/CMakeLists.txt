add_executable(adanet evaluate.cpp inspect.cpp main.cpp options.cpp output.cpp predict.cpp progress.cpp search.cpp)
adanet_configure_target(adanet)
target_link_libraries(adanet PRIVATE adanet::estimator CLI11::CLI11 fmt::fmt)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS ADANET_VERSION="${PROJECT_VERSION}")
