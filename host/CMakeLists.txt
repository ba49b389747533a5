adanet_add_layer(host)
