adanet_add_layer(ensemble USES ${ADANET_ARRAY_LIBRARIES})
