#include <boost/test/unit_test.hpp>

#include "adanet/options/json.h"
#include "estimator/checkpoints/saving_pace.h"
#include "tests/estimator/runs.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

struct Stopper final : Observer {
  std::int64_t last_round = 0;
  bool crashes = false;
  std::atomic<bool> interrupt = false;
  std::size_t resumed_after = 0;

  void on_resume(std::size_t iterations, double /*seconds*/) override { resumed_after = iterations; }
  void on_round(std::int64_t round, const Setting::Map& /*metrics*/) override {
    if (round != last_round || round == 0) return;
    if (crashes) throw std::logic_error("crash");
    interrupt = true;
  }
};

BOOST_AUTO_TEST_SUITE(long_searches)

BOOST_AUTO_TEST_CASE(the_history_is_saved_after_each_early_iteration_and_then_ever_less_often) {
  SavingPace pace;
  std::size_t iterations_written = 0;
  for (std::size_t iterations = 1; iterations <= 10'000; ++iterations) {
    if (!pace.is_due(iterations)) continue;
    BOOST_TEST(iterations - pace.saved_iterations() <= std::max<std::size_t>(iterations / 16, 1));
    pace.note_saved(iterations);
    iterations_written += iterations;
  }
  BOOST_TEST(iterations_written < 20 * 10'000U);
}

BOOST_FIXTURE_TEST_CASE(a_search_that_stops_between_two_saved_states_resumes_to_the_same_model, Runs) {
  const Spec spec =
      spec_for("flag",
               "generator: {type: pool, candidates: [{type: dnn, hidden: 2, max_steps: 3}]}\nsummaries: false\n"
               "validation: {folds: 2}\nsearch: {max_iterations: 42, strategies: library}",
               100);
  const std::string undisturbed = model_of(spec);
  const auto go_on = [&](Stopper& stopper) {
    return search({.spec = spec, .folder = path("stopped"), .interrupt = &stopper.interrupt}, registry, stopper);
  };
  const auto reports = [&] { return parse_json(read("stopped/reports.json"))["reports"].items().size(); };

  Stopper interrupted;
  interrupted.last_round = 34;
  BOOST_CHECK_THROW(go_on(interrupted), Interrupted);
  BOOST_TEST(reports() == 34U);

  Stopper crashed;
  crashed.last_round = 38;
  crashed.crashes = true;
  BOOST_CHECK_THROW(go_on(crashed), std::logic_error);
  BOOST_TEST(crashed.resumed_after == 34U);

  Stopper last;
  go_on(last);
  BOOST_CHECK(read("stopped/model.adanet") == undisturbed);
  BOOST_TEST(reports() == 42U);
  BOOST_TEST(search({spec, path("run")}, registry, warnings).iterations == 42U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
