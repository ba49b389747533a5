adanet_add_layer(cli USES CLI11::CLI11 EXCEPT /main.cpp)
set_source_files_properties(program.cpp PROPERTIES COMPILE_DEFINITIONS ADANET_VERSION="${PROJECT_VERSION}")

add_executable(adanet main.cpp)
adanet_configure_target(adanet)
target_link_libraries(adanet PRIVATE adanet::adanet)
