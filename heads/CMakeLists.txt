adanet_add_layer(heads USES ${ADANET_ARRAY_LIBRARIES})
