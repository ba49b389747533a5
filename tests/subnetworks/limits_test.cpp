#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/test/unit_test.hpp>

#include "adanet/options/json.h"
#include "subnetworks/builtins.h"
#include "subnetworks/generator.h"
#include "subnetworks/job/job.h"
#include "subnetworks/networks/dnn.h"
#include "subnetworks/trees/forest.h"
#include "tests/support/checks.h"
#include "tests/support/problems.h"

namespace adanet::testing {
namespace {

std::shared_ptr<const Generator> generator(const std::string& json) {
  Registry registry;
  register_subnetworks(registry);
  return registry.make(Choice<Generator>{parse_json(json)});
}

std::shared_ptr<const Generator> pool(const std::string& candidates) {
  return generator(R"({"type": "pool", "candidates": [)" + candidates + "]}");
}

std::string repeated(const std::string& item, std::size_t count) {
  return fmt::format("{}", fmt::join(std::vector(count, item), ", "));
}

Verdict pool_refuses(const std::string& candidates, std::initializer_list<std::string_view> parts) {
  return refuses([&] { pool(candidates); }, parts);
}

/// Only its schema is that wide.
Problem with_columns(std::size_t columns) {
  Problem problem = sum_problem(40, 1);
  problem.schema.features.resize(columns);
  return problem;
}

BOOST_AUTO_TEST_SUITE(size_limits)

BOOST_AUTO_TEST_CASE(a_spec_may_reach_the_limit_on_layers_but_not_pass_it) {
  const auto deep = [](std::size_t layers) { return R"({"type": "dnn", "hidden": [)" + repeated("2", layers) + "]}"; };
  BOOST_CHECK_NO_THROW(pool(deep(256)));
  BOOST_TEST(pool_refuses(deep(257), {"`hidden`", "257 layers", "256"}));
  BOOST_TEST(pool_refuses(R"({"type": "cnn", "filters": [)" + repeated("2", 33) + "]}", {"33 blocks", "32"}));
}

BOOST_AUTO_TEST_CASE(a_spec_is_refused_if_its_layers_alone_have_too_many_parameters) {
  // 16000 + 16000 · 16000 + 16000
  BOOST_TEST(pool_refuses(R"({"type": "dnn", "hidden": [16000, 16000]})", {"256032000", "250000000"}));
  BOOST_TEST(pool_refuses(R"({"type": "cnn", "filters": [4096, 4096], "window": 5})", {"parameters"}));
  BOOST_TEST(refuses([] { generator(R"({"type": "layerwise", "layer_size": 9000, "initial_num_layers": 5})"); },
                     {"parameters"}));
}

BOOST_AUTO_TEST_CASE(a_spec_with_too_many_units_leaves_trees_or_candidates_is_refused) {
  BOOST_TEST(pool_refuses(R"({"type": "dnn", "hidden": 16385})", {"hidden", "16384"}));
  BOOST_TEST(pool_refuses(R"({"type": "forest", "leaves": 20000000})", {"leaves"}));
  BOOST_TEST(pool_refuses(R"({"type": "forest", "max_steps": 1000001})", {"trees", "1000000"}));
  BOOST_TEST(pool_refuses(R"({"type": "boosted_trees", "max_steps": 1000001})", {"trees", "1000000"}));
  BOOST_TEST(pool_refuses(repeated(R"("linear")", 1001), {"1001 builders", "1000"}));
}

BOOST_AUTO_TEST_CASE(a_pool_refuses_a_network_that_the_data_makes_too_large) {
  const auto wide = pool(R"({"type": "dnn", "name": "wide", "hidden": 16000})");
  BOOST_CHECK_NO_THROW(wide->check(with_columns(15'000)));
  BOOST_TEST(refuses([&] { wide->check(with_columns(16'000)); }, {"wide:", "256016000"}));

  Problem images = sum_problem(40, 1);
  images.schema.image = {200, 200, 1};
  // Pooling leaves 100 · 100 · 256 inputs for 128 units.
  BOOST_TEST(refuses([&] { pool(R"({"type": "cnn", "filters": 256})")->check(images); }, {"cnn:", "parameters"}));
}

BOOST_AUTO_TEST_CASE(a_builder_that_no_spec_checked_is_refused_as_it_builds) {
  const Dnn huge({.hidden = {100'000'000}});
  BOOST_TEST(refuses<GraphError>([&] { run_job({huge, sum_problem(40, 1), {}}); }, {"hidden_1/weights", "250000000"}));
}

BOOST_AUTO_TEST_CASE(a_memory_estimate_is_at_least_the_model_however_large) {
  const Problem problem = sum_problem(40, 1);
  BOOST_TEST(Dnn({.hidden = {5000, 5000}}).job_bytes(problem) > 4 * 25e6);
  BOOST_TEST(Forest({.stopping = {.epochs = 1e6}}).job_bytes(problem) > 4 * 1e6 * 15);
  BOOST_TEST(Forest({.stopping = {.max_steps = std::int64_t{1} << 62}}).job_bytes(problem) > 0x1p64);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
