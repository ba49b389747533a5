#include "estimator/finish/add_intervals.h"

#include "adanet/model/intervals.h"
#include "adanet/model/model_file.h"
#include "adanet/predict/interval_predictor.h"
#include "estimator/search_extras.h"
#include "tests/estimator/runs.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

/// Stops the run once its last draft has been written.
struct StopAtTheEnd final : FinishStep {
  Model apply(Model /*model*/, const FinishContext& /*context*/) const override { throw Interrupted(); }
};

/// The constant predictor, on labels whose noise is 10 times as large where the last of the columns is positive.
struct UnevenNoise {
  explicit UnevenNoise(std::size_t columns) {
    constexpr std::size_t rows = 3000;
    problem.schema.features.resize(columns);
    problem.data.features = Matrix(rows, columns);
    Random random(1);
    for (float& value : problem.data.features.flat()) value = static_cast<float>(random.normal());
    for (std::size_t row = 0; row < rows; ++row)
      problem.data.labels(row, 0) =
          static_cast<float>(random.normal() * (problem.data.features(row, columns - 1) > 0 ? 10 : 1));
    state.best.logits = Matrix(rows, 1);
  }

  /// The upper bounds of a quiet row and of a noisy one.
  std::vector<double> upper_bounds(std::optional<double> time_limit, Deadline deadline = {}) const {
    const Model model = AddIntervals(time_limit).apply({problem.schema}, {problem, state, deadline});
    Matrix rows(2, problem.schema.features.size());
    rows.row(0).back() = -1;
    rows.row(1).back() = 1;
    const Matrix bounds = IntervalPredictor(model, 0.9).predict(rows, Matrix(2, 1));
    return {bounds(0, 1), bounds(1, 1)};
  }

  Problem problem = sum_problem(3000, 3);
  SearchState state;
};

BOOST_FIXTURE_TEST_SUITE(adding_intervals, Runs)

BOOST_AUTO_TEST_CASE(the_column_that_sets_the_noise_is_found_among_hundreds) {
  BOOST_TEST(near(UnevenNoise(300).upper_bounds({}), {1.645, 16.45}, 0.2));
}

BOOST_AUTO_TEST_CASE(without_time_for_spreads_there_are_still_intervals) {
  const UnevenNoise noise(3);
  // Nearly all the misses are then noisy rows, so 1 in 10 of those is above the bound.
  BOOST_TEST(near(noise.upper_bounds(0.01), {12.82, 12.82}, 0.1));
  BOOST_TEST(near(noise.upper_bounds({}, Deadline::in(0)), {12.82, 12.82}, 0.1));
}

BOOST_AUTO_TEST_CASE(a_stopped_run_has_quick_intervals_and_resuming_it_gives_those_of_a_whole_run) {
  Spec spec = spec_for("amount", networks, 3000);
  spec.search.force_grow = true;
  const std::string whole = model_of(spec);
  BOOST_TEST(parse_model(whole).description["intervals"].items().at(0)["rows"].integer() == 3000);

  BOOST_CHECK_THROW(
      search({spec, path("run"), true}, registry, warnings, {.finish_steps = {std::make_shared<StopAtTheEnd>()}}),
      Interrupted);
  const Model draft = load_model(path("run"));
  BOOST_TEST((draft.intervals && !draft.intervals->spread_model));
  search({spec, path("run")}, registry, warnings);
  BOOST_CHECK(read("run/model.adanet") == whole);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
