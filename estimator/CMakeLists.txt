adanet_add_layer(estimator ABOVE ensemble USES yaml-cpp::yaml-cpp)
