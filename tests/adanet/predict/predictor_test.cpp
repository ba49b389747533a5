#include <cmath>
#include <sstream>

#include "adanet/data/csv/csv_writer.h"
#include "adanet/data/table/memory_source.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/graph/ops.h"
#include "adanet/model/model_file.h"
#include "adanet/predict/predictor.h"
#include "adanet/serving/model.h"
#include "adanet/stream/write_predictions.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

/// `late` has the probability x, and `price` is 1000 + 10·x.
Model two_targets() {
  Model model{.schema = {.features = {{"x"}},
                         .targets = {{.name = "late", .task = Task::binary, .classes = {"no", "yes"}},
                                     {.name = "price", .offset = 1000, .magnitude = 10}}}};
  const Value x = model.graph.input(features_input, Shape::rows_of(1));
  const Value predictions = concat({x * -1.F + 1.F, x, x});
  model.graph.add_network(
      {ensemble_network, {{logits_output, (x * 2.F).id()}, {predictions_output, predictions.id()}}});
  return model;
}

std::string csv_of(std::optional<double> threshold) {
  Model model = two_targets();
  if (threshold) set_threshold(model.schema, *threshold);
  std::ostringstream csv;
  CsvWriter writer(csv);
  write_predictions(Predictor(model), MemorySource("rows", {Column::of_numbers("x", {0.25, 0.5, 0.75})}), {}, writer);
  return csv.str();
}

BOOST_AUTO_TEST_SUITE(predictors)

BOOST_AUTO_TEST_CASE(the_csv_file_and_the_c_api_have_numbers_in_their_units_and_the_likeliest_class) {
  BOOST_TEST(csv_of({}) ==
             "late/prediction,late/probability_no,late/probability_yes,price/prediction\n"
             "no,0.75,0.25,1002.5\nno,0.5,0.5,1005\nyes,0.25,0.75,1007.5\n");
  std::vector<double> served(3);
  serving::Model::parse(serialize_model(two_targets())).predict(std::array{serving::Cell{.number = 0.25}}, served);
  BOOST_TEST(near(served, {0.75, 0.25, 1002.5}, 0));
}

BOOST_AUTO_TEST_CASE(a_threshold_moves_the_class_and_nothing_else) {
  BOOST_TEST(mentions(csv_of(0.25), {"no,0.75,0.25,1002.5\nyes,0.5,0.5,1005\n"}));
  Schema numbers{.targets = {{"price"}}};
  BOOST_TEST(refuses([&] { set_threshold(numbers, 0.5); }, {"binary"}));
}

BOOST_AUTO_TEST_CASE(logits_follow_the_predictions_if_they_are_asked_for) {
  BOOST_TEST(
      near(Predictor(two_targets(), {.adds_logits = true}).predict(Matrix{{0.25}}).flat(), {0.75, 0.25, 0.25, 0.5}, 0));
}

BOOST_AUTO_TEST_CASE(a_long_source_is_predicted_in_order_until_the_receiver_has_enough) {
  std::vector<double> xs(40'000);
  for (std::size_t row = 0; row < xs.size(); ++row) xs[row] = static_cast<double>(row);
  const MemorySource source("rows", {Column::of_numbers("x", xs)});
  const Predictor predictor(two_targets());
  const auto received = [&](bool goes_on) {
    std::vector<double> seen;
    predictor.predict(source, {}, [&](const Table& /*batch*/, ConstView outputs) {
      for (std::size_t row = 0; row < outputs.rows; ++row) seen.push_back(outputs(row, 1));
      return goes_on;
    });
    return seen;
  };
  BOOST_CHECK(received(true) == xs);
  BOOST_TEST(received(false).size() < xs.size());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
