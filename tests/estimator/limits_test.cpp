#include <boost/test/unit_test.hpp>

#include "estimator/in_memory.h"
#include "subnetworks/generators/simple_dnn.h"
#include "tests/estimator/runs.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

struct Limits : Runs {
  void run_with_steps(const std::string& generator, const std::string& steps) {
    run(spec_for("flag", "generator: " + generator +
                             "\nvalidation: {folds: 2}\nsearch: {max_iterations: 1, max_iteration_steps: " + steps +
                             "}"));
  }

  static std::string pool_of(const std::string& candidates) { return "{type: pool, candidates: [" + candidates + "]}"; }
};

BOOST_AUTO_TEST_SUITE(limits_of_a_search)

BOOST_FIXTURE_TEST_CASE(the_searchs_steps_meet_the_limit_on_trees_where_they_count_trees, Limits) {
  for (const std::string& generator : {std::string("auto"), pool_of("linear, forest"), pool_of("boosted_trees"),
                                       pool_of("{type: resampled, bootstrap: true, builder: forest}")}) {
    BOOST_TEST(refuses([&] { run_with_steps(generator, "1000001"); }, {"search.max_iteration_steps", "1000000"}));
    BOOST_TEST(!has("run"));
  }
  run_with_steps(pool_of("{type: forest, max_steps: 2}, {type: boosted_trees, epochs: 2}, {type: linear, patience: 1}"),
                 "1000001");
  BOOST_TEST(warnings.text == "");
}

BOOST_FIXTURE_TEST_CASE(the_searchs_steps_count_towards_a_forests_memory, Limits) {
  run_with_steps(pool_of("forest, {type: forest, name: few, max_steps: 2}"), "1000000, memory_limit: 200");
  BOOST_TEST(mentions(warnings.text, {"t0_forest is skipped", "search.memory_limit"}));
}

BOOST_AUTO_TEST_CASE(a_generators_networks_meet_the_limits_on_layers_and_parameters) {
  Problem problem = sum_problem(40, 1);
  BOOST_TEST(refuses([&] { Dnn(SimpleDnnOptions().network(257)).check(problem); }, {"257 layers", "256"}));
  problem.schema.features.resize(16'000);
  BOOST_TEST(
      refuses([&] { SimpleDnn({.layer_size = 16'000, .initial_num_layers = 1}).check(problem); }, {"256016000"}));
}

BOOST_AUTO_TEST_CASE(arrays_in_memory_meet_the_limit_on_columns) {
  const std::vector<double> numbers(200'001);
  BOOST_TEST(
      refuses([&] { search_in_memory({numbers.data(), 1, numbers.size()}, {numbers.data(), 1, 1}, {}); }, {"200000"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
