adanet_add_layer(subnetworks USES ${ADANET_ARRAY_LIBRARIES} Boost::boost hwy::hwy)

# The logits that a forest tracks must round as the graph's separate ops do.
set_source_files_properties(trees/forest.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off SKIP_PRECOMPILE_HEADERS ON)
