#include "adanet/predict/interval_predictor.h"

#include <cmath>

#include "adanet/model/model_file.h"
#include "tests/support/bounded_model.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"

namespace adanet::testing {
namespace {

struct Bounded {
  Model model = bounded_model();

  Matrix bounds(double level, const Matrix& rows) const {
    const Model loaded = parse_model(serialize_model(model));
    return IntervalPredictor(loaded, level).predict(rows, graph_predictions(loaded, rows));
  }

  Verdict refuses_to_load(const std::function<void(Intervals&)>& damage, std::string_view cause) const {
    Intervals intervals = *model.intervals;
    damage(intervals);
    Model damaged = model;
    damaged.intervals = std::make_shared<const Intervals>(intervals);
    return refuses([&] { parse_model(serialize_model(damaged)); }, {"invalid", cause});
  }
};

BOOST_FIXTURE_TEST_SUITE(interval_predictor, Bounded)

BOOST_AUTO_TEST_CASE(a_bound_is_the_prediction_plus_the_spread_times_a_quantile_of_its_band) {
  BOOST_TEST(near(bounds(0.8, {{5, 1}, {10, 3}, {11, 3}}).flat(), {4, 7, 7, 16, -1, 35}, 1e-4));
  BOOST_TEST(near(bounds(0.85, {{5, 2}}).flat(), {1, 10}));
  BOOST_TEST(near(bounds(0.9, {{5, 2}}).flat(), {-1, 11}));
}

BOOST_AUTO_TEST_CASE(bounds_enclose_the_prediction_even_if_most_errors_lie_on_one_side) {
  BOOST_TEST(near(bounds(0.08, {{5, 1}}).flat(), {5, 5.65}));
}

BOOST_AUTO_TEST_CASE(a_target_that_was_never_negative_has_no_negative_bound) {
  model.schema.targets[0].floor = 0.25;
  BOOST_TEST(near(bounds(0.8, {{1, 3}, {5, 3}}).flat(), {0, 7, 2, 11}));
}

BOOST_AUTO_TEST_CASE(a_lower_bound_in_the_gap_above_zero_becomes_zero) {
  Intervals intervals = *model.intervals;
  intervals.tables[0].gap_above_zero = 3;
  model.intervals = std::make_shared<const Intervals>(intervals);
  BOOST_TEST(near(bounds(0.8, {{3, 1}, {5, 1}}).flat(), {0, 5, 4, 7}));
}

BOOST_AUTO_TEST_CASE(a_level_that_is_no_share_or_is_beyond_the_table_is_refused) {
  for (const double level : {0.0, 1.0, 90.0, std::nan("")})
    BOOST_TEST(refuses([&] { IntervalPredictor(model, level); }, {"above 0 and below 1"}));
  BOOST_TEST(refuses([&] { IntervalPredictor(model, 0.95); }, {"too few held-out rows", "0.95", "is 0.9"}));
}

BOOST_AUTO_TEST_CASE(stored_intervals_that_could_mislead_are_refused) {
  BOOST_TEST(refuses_to_load([](Intervals& all) { all.tables.push_back(all.tables[0]); }, "targets"));
  BOOST_TEST(refuses_to_load([](Intervals& all) { all.tables[0].levels[1] = 0.9; }, "levels"));
  BOOST_TEST(refuses_to_load([](Intervals& all) { all.tables[0].edges = {10, 20}; }, "band"));
  BOOST_TEST(refuses_to_load([](Intervals& all) { all.tables[0].edges = {NAN}; }, "out of order"));
  BOOST_TEST(refuses_to_load([](Intervals& all) { all.tables[0].lower(1, 1) = NAN; }, "lack a number"));
  BOOST_TEST(refuses_to_load([](Intervals& all) { all.tables[0].upper(1, 2) = 7; }, "widen"));
  BOOST_TEST(refuses_to_load([](Intervals& all) { all.spread_model->columns = {1, 3}; }, "column"));
  BOOST_TEST(refuses_to_load([](Intervals& all) { all.spread_model->columns = {-1, 2}; }, "column"));
  BOOST_TEST(refuses_to_load([](Intervals& all) { all.spread_model->columns = {1}; }, "input"));
  BOOST_TEST(refuses_to_load([](Intervals& all) { all.spread_model->output = 0; }, "spreads"));
  BOOST_TEST(refuses_to_load([](Intervals& all) { all.spread_model->output = 9; }, "spreads"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
