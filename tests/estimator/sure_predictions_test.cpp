#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "tests/estimator/own_table.h"

namespace adanet::testing {
namespace {

BOOST_FIXTURE_TEST_SUITE(sure_predictions, OwnTable)

BOOST_AUTO_TEST_CASE(with_shrinkage_a_saved_model_of_classes_that_separate_rules_none_of_them_out) {
  for (const int classes : {2, 3}) {
    fill("x,y", 300, [&](int i) { return fmt::format("{},class {}", 10 * (i % classes) + i % 7, i % classes); });
    set_key(written, "generator",
            parse_yaml("{type: pool, candidates: [{type: boosted_trees, learning_rate: 0.5,"
                       " l2: 0, min_leaf_hessian: 0, max_steps: 25, patience: 0}]}",
                       "spec"));
    const auto least_chance = [&](const std::string& shrinkage) {
      std::filesystem::remove_all(path("run"));
      set_key(written, "ensemblers",
              parse_yaml("[{type: complexity_regularized, shrinkage: " + shrinkage + "}]", "spec"));
      const Matrix chances = graph_predictions(saved_model(), Matrix{{0}});
      return std::ranges::min(chances.flat());
    };
    BOOST_TEST(least_chance("0") < 1e-7);
    BOOST_TEST(least_chance("1e-9") > 1e-6);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
