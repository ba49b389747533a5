#include "subnetworks/members/model_size.h"

#include <boost/test/unit_test.hpp>

#include "adanet/graph/ops/forest.h"

namespace adanet {

BOOST_AUTO_TEST_CASE(a_models_bytes_count_the_parameters_and_trees_of_every_fold) {
  FrozenSubnetwork subnetwork{.folds = std::vector<FoldModel>(2)};
  subnetwork.folds[0].graph.parameter("weights", {{100}}, Floats(100));
  BOOST_TEST(model_bytes(subnetwork) == 400);

  forest(subnetwork.folds[1].graph.input("x", Shape::rows_of(1)),
         {.base = {0}, .nodes = std::vector<std::int32_t>(1000, ForestTables::leaf(0)), .leaves = {1}});
  BOOST_TEST(model_bytes(subnetwork) == 400 + 4 * (1 + 1000 + 1000));  // the base, the nodes and their values
}

}  // namespace adanet
