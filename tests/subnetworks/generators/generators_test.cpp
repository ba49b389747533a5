#include <boost/test/unit_test.hpp>

#include "adanet/options/json.h"
#include "adanet/registry/registry.h"
#include "subnetworks/builtins.h"
#include "subnetworks/generator.h"
#include "subnetworks/job/job.h"
#include "tests/support/checks.h"
#include "tests/support/problems.h"

namespace adanet::testing {
namespace {

using Names = std::vector<std::string>;

struct Generators {
  FrozenEnsemble previous;

  Builders generate(const std::string& json) const {
    Registry registry;
    register_subnetworks(registry);
    return registry.make(Choice<Generator>{parse_json(json)})->generate({.previous_ensemble = previous});
  }

  Names names(const std::string& json) const {
    Names all;
    for (const auto& builder : generate(json)) all.push_back(builder->name());
    return all;
  }
};

std::string pool_of(const std::string& candidates) { return R"({"type": "pool", "candidates": [)" + candidates + "]}"; }

BOOST_AUTO_TEST_SUITE(generators)

BOOST_FIXTURE_TEST_CASE(simple_dnn_proposes_the_newest_members_depth_and_one_more, Generators) {
  BOOST_CHECK((names(R"("simple_dnn")") == Names{"linear", "1_layer_dnn"}));

  const Problem problem = sum_problem(40, 1);
  const Builders deep = generate(R"({"type": "simple_dnn", "initial_num_layers": 3, "max_steps": 1})");
  const JobResult result = run_job({*deep.at(1), problem, previous});
  BOOST_TEST(result.complexity == 2);
  previous.members = {std::make_shared<FrozenSubnetwork>(FrozenSubnetwork{.shared = result.shared})};
  BOOST_CHECK((names(R"("simple_dnn")") == Names{"4_layer_dnn", "5_layer_dnn"}));
}

BOOST_FIXTURE_TEST_CASE(a_pool_numbers_different_candidates_of_one_type, Generators) {
  BOOST_CHECK((names(pool_of(R"("dnn", "linear", {"type": "dnn", "hidden": 4}, {"type": "dnn", "hidden": 5})")) ==
               Names{"dnn", "linear", "dnn2", "dnn3"}));
}

BOOST_FIXTURE_TEST_CASE(a_pool_refuses_repeated_unsafe_or_no_names, Generators) {
  BOOST_TEST(refuses([&] { generate(pool_of(R"({"type": "dnn", "name": "x"}, {"type": "linear", "name": "x"})")); },
                     {"duplicate", "'x'"}));
  BOOST_TEST(refuses([&] { generate(pool_of(R"({"type": "dnn", "name": "a/b"})")); }, {"'a/b'"}));
  BOOST_TEST(refuses([&] { generate(pool_of("")); }, {"at least one"}));
}

BOOST_FIXTURE_TEST_CASE(a_resampled_builder_draws_from_the_rows_of_the_one_inside_it, Generators) {
  const std::string inner = R"("builder": {"type": "resampled", "subsample": 0.5, "builder": "linear"})";
  const Builders builders = generate(pool_of(R"({"type": "resampled", "subsample": 0.25, )" + inner + "}"));
  const Problem problem = sum_problem(80, 0);
  BOOST_TEST(builders.at(0)->training_rows({problem, previous}).value_or(Dataset()).rows() == 10U);
  BOOST_TEST(refuses([&] { generate(pool_of(R"({"type": "resampled", "file": "a.csv", )" + inner + "}")); },
                     {"`file`", "inner"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
