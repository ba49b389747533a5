adanet_add_layer(ensemble ABOVE subnetworks USES BLAS::BLAS xtensor xtensor-blas)
