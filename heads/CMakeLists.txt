adanet_add_layer(heads ABOVE core)
