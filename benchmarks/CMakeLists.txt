add_executable(training_step training_step.cpp)
adanet_configure_target(training_step)
target_link_libraries(training_step PRIVATE adanet::subnetworks fmt::fmt)
