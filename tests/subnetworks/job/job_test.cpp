#include <boost/test/unit_test.hpp>

#include "adanet/graph/ops.h"
#include "subnetworks/job/job.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"
#include "tests/support/objectives.h"
#include "tests/support/problems.h"
#include "tests/support/scripted.h"

namespace adanet::testing {
namespace {

struct Jobs {
  Problem problem = sum_problem(200, 1);
  FrozenEnsemble previous;

  JobResult run(const Script& script, std::optional<std::int64_t> max_iteration_steps = {}) const {
    return run_job({.builder = *scripted(script),
                    .problem = problem,
                    .previous_ensemble = previous,
                    .max_iteration_steps = max_iteration_steps});
  }

  /// What the coefficients (c, c, 0) give on the scored rows.
  std::vector<double> outputs_at(double c) const {
    std::vector<double> outputs;
    for (const Row row : problem.splits.scored_rows())
      outputs.push_back(c * (problem.data.features(row, 0) + problem.data.features(row, 1)));
    return outputs;
  }
};

/// After n steps the coefficients are n / 4, so the model is at its best after four.
Script overshooting(const Stopping& stopping) {
  return {.stopping = stopping, .on_step = [](const Script::Step& step) {
            return step.coefficients[0] = step.coefficients[1] = static_cast<float>(step.progress.step + 1) / 4;
          }};
}

class Misbuilt final : public Builder {
 public:
  explicit Misbuilt(Value (BuildContext::*logits)() const) : logits_(logits) {}
  std::string name() const override { return "misbuilt"; }
  Subnetwork build(BuildContext& context) const override { return {.logits = (context.*logits_)()}; }
  TrainOpSpec train_op(TrainContext& /*context*/) const override { return {}; }

 private:
  Value (BuildContext::*logits_)() const;
};

BOOST_AUTO_TEST_SUITE(jobs)

BOOST_FIXTURE_TEST_CASE(a_job_takes_its_own_steps_or_else_the_searchs, Jobs) {
  BOOST_TEST(run({.stopping = {.max_steps = 7}}, 5).steps == 7);
  BOOST_TEST(run({.stopping = {.epochs = 8.5}}, 5).steps == 9);
  BOOST_TEST(run({.stopping = {.max_steps = 6, .epochs = 9}}, 5).steps == 6);
  BOOST_TEST(run({.stopping = {.default_steps = 11}}, 5).steps == 5);
  BOOST_TEST(run({.stopping = {.default_steps = 11}}).steps == 11);
}

BOOST_FIXTURE_TEST_CASE(the_step_counter_and_the_schedule_start_at_zero, Jobs) {
  std::vector<double> seen;
  run({.stopping = {.max_steps = 4}, .on_step = [&](const Script::Step& step) {
         seen.insert(seen.end(), {static_cast<double>(step.progress.step), step.progress.fraction});
         return 0;
       }});
  BOOST_TEST(near(seen, {0, 0, 1, 0.25, 2, 0.5, 3, 0.75}));
}

BOOST_FIXTURE_TEST_CASE(early_stopping_follows_the_searchs_metric_where_it_clearly_differs_from_the_loss, Jobs) {
  problem = sum_problem(1000, 1);
  const Script script = overshooting({.max_steps = 30, .patience = 4});
  BOOST_TEST(run(script).best_steps == 4);
  for (const int wanted : {2, 7}) {
    search_for(problem, [wanted](const Examples& batch, std::size_t row) {
      return std::pow(batch.predictions(row, 0) - wanted / 4.0 * batch.labels(row, 0), 2);
    });
    const JobResult result = run(script);
    BOOST_TEST(result.best_steps == wanted);
    BOOST_TEST(result.steps < 15);
    BOOST_TEST(near(result.outputs.flat(), outputs_at(wanted / 4.0)));
  }
}

BOOST_FIXTURE_TEST_CASE(a_job_stops_when_its_input_ends, Jobs) {
  const JobResult result = run({.exhausted_after = 2}, 100);
  BOOST_TEST(result.steps == 2);
  BOOST_CHECK(result.stop_reason == StopReason::exhausted);
}

BOOST_FIXTURE_TEST_CASE(early_stopping_goes_back_to_the_best_model, Jobs) {
  const JobResult result = run(overshooting({.max_steps = 100, .patience = 3, .check_every = 2}));
  BOOST_CHECK(result.stop_reason == StopReason::patience);
  BOOST_TEST(result.steps == 10);
  BOOST_TEST(result.kept_steps == 4);
  BOOST_TEST(near(result.outputs.flat(), outputs_at(1)));
}

BOOST_FIXTURE_TEST_CASE(without_restore_best_the_last_model_is_kept_and_the_best_step_is_told, Jobs) {
  const JobResult result =
      run(overshooting({.max_steps = 100, .patience = 3, .check_every = 2, .restore_best = false}));
  BOOST_TEST(result.best_steps == 4);
  BOOST_TEST(result.kept_steps == 10);
}

BOOST_FIXTURE_TEST_CASE(the_last_step_is_kept_only_if_it_is_the_best, Jobs) {
  BOOST_TEST(near(run(overshooting({.max_steps = 4, .patience = 9, .check_every = 3})).outputs.flat(), outputs_at(1)));
  BOOST_TEST(near(run(overshooting({.max_steps = 7, .patience = 9, .check_every = 4})).outputs.flat(), outputs_at(1)));
}

BOOST_FIXTURE_TEST_CASE(without_heldout_rows_patience_does_nothing, Jobs) {
  problem = sum_problem(200, 0);
  BOOST_TEST(near(run(overshooting({.max_steps = 12, .patience = 1})).outputs.flat(), outputs_at(3)));
}

BOOST_FIXTURE_TEST_CASE(a_loss_or_logit_that_is_not_finite_ends_the_job, Jobs) {
  const auto diverge = [](const Script::Step& step) { return step.progress.step == 2 ? not_a_number : 1; };
  BOOST_TEST(refuses<std::runtime_error>([&] { run({.on_step = diverge}); }, {"diverged", "step 2"}));
  BOOST_TEST(refuses<std::runtime_error>([&] { run({.coefficients = {not_a_number, 0, 0}}); }, {"diverged", "logits"}));
}

BOOST_FIXTURE_TEST_CASE(logits_must_have_the_heads_shape_and_not_read_the_labels, Jobs) {
  BOOST_TEST(refuses<GraphError>([&] { run_job({Misbuilt(&BuildContext::features), problem, previous}); }, {"[N, 1]"}));
  BOOST_TEST(refuses<GraphError>([&] { run_job({Misbuilt(&BuildContext::labels), problem, previous}); },
                                 {"labels", "absent when predicting"}));
}

BOOST_FIXTURE_TEST_CASE(a_spent_share_of_time_stops_training_but_keeps_the_model, Jobs) {
  const JobResult result = run_job({.builder = *scripted({}),
                                    .problem = problem,
                                    .previous_ensemble = previous,
                                    .max_iteration_steps = 1'000'000'000,
                                    .seconds = 0});
  BOOST_CHECK(result.stop_reason == StopReason::deadline);
  BOOST_TEST(near(result.outputs.flat(), outputs_at(1)));
}

BOOST_FIXTURE_TEST_CASE(a_job_never_starts_after_the_deadline, Jobs) {
  BOOST_CHECK_THROW(
      run_job(
          {.builder = *scripted({}), .problem = problem, .previous_ensemble = previous, .deadline = Deadline::in(-1)}),
      OutOfTime);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
