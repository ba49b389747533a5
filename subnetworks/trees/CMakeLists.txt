target_sources(adanet_subnetworks PRIVATE
  bin_reader.cpp
  bins.cpp
  boosted_trees.cpp
  cells.cpp
  columns.cpp
  direct_search.cpp
  forest.cpp
  grower.cpp
  histogram_build.cpp
  histogram_search.cpp
  recipes.cpp
  row_lists.cpp
  split_finder.cpp
  target_statistics.cpp
  tree_store.cpp
  tree_sum.cpp)
target_link_libraries(adanet_subnetworks PRIVATE hwy::hwy)

# The logits that a forest tracks must round as the graph's separate ops do.
set_source_files_properties(forest.cpp TARGET_DIRECTORY adanet_subnetworks PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
