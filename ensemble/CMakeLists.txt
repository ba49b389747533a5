adanet_add_layer(ensemble ABOVE subnetworks)
