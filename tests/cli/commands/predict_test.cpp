#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "adanet/data/datasets/encoder.h"
#include "adanet/model/model_file.h"
#include "tests/cli/program.h"
#include "tests/support/models.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

BOOST_AUTO_TEST_SUITE(predict_command)

BOOST_FIXTURE_TEST_CASE(classes_get_their_own_spelling_and_a_probability_each_that_round_trips, Program) {
  train("kind");
  const Table table = table_from("predict run train.csv --keep kind --keep a");
  BOOST_TEST(first_line(read("output.csv")) ==
             "kind,a,prediction,\"probability_high, very\",probability_low,probability_mid");

  const Model model = load_model(path("run"));
  Notices notices;
  const Matrix expected =
      graph_predictions(model, read_dataset(FileSource(path("train.csv")), model.schema, notices).features);
  const Table input = read_table(path("train.csv"), {.others = Reading::text});
  BOOST_REQUIRE(table.rows() == 300);
  for (std::size_t row = 0; row < 300; ++row) {
    BOOST_TEST(table.column("a").text(row) == input.column("a").text(row));
    const auto probabilities = expected.row(row);
    for (std::size_t k = 0; k < 3; ++k) BOOST_TEST(std::stof(table.columns[3 + k].text(row)) == probabilities[k]);
    const auto likeliest = std::ranges::max_element(probabilities) - probabilities.begin();
    BOOST_TEST(table.column("prediction").text(row) == model.schema.targets[0].classes.at(likeliest));
  }
}

BOOST_FIXTURE_TEST_CASE(columns_match_by_name_and_surprises_only_warn, Program) {
  train("amount");
  write("plain.csv", "a,b,colour\n1,0,blue\n,,\n");
  write("shuffled.csv", "colour;extra;b;a\nblue;x;0;1\nviolet;y;NA;\n");
  const Outcome outcome = succeed("predict run/model.adanet shuffled.csv");
  BOOST_TEST(outcome.out == succeed("predict run plain.csv").out);
  BOOST_TEST(mentions(outcome.err, {"'colour'", "unseen", "'a' had no missing values"}));
  const Table table = table_from("predict run plain.csv");
  BOOST_TEST(table.columns.size() == 1);
  BOOST_TEST(near(std::stod(table.column("prediction").text(0)), 70, 0.02));
}

BOOST_FIXTURE_TEST_CASE(timestamps_are_predicted_to_the_second, Program) {
  prepare("amount");
  std::string text = "start,amount\n";
  for (int i = 0; i < 100; ++i) text += fmt::format("{},{}\n", 1'700'000'000 + i, 1'800'000'000 + 2 * i);
  write("train.csv", text);
  succeed("search quick.yaml --out run --set search.max_iteration_steps=1000");
  write("new.csv", "start\n1700000017\n");
  BOOST_TEST(std::abs(std::stod(table_from("predict run new.csv").column("prediction").text(0)) - 1'800'000'034) < 0.5);
}

BOOST_FIXTURE_TEST_CASE(the_threshold_moves_the_prediction_of_a_binary_task, Program) {
  train("flag");
  const Table table = table_from("predict run train.csv --threshold 0.9");
  for (std::size_t row = 0; row < table.rows(); ++row) {
    BOOST_TEST(table.column("prediction").text(row) ==
               (std::stod(table.column("probability_yes").text(row)) > 0.9 ? "yes" : "no"));
  }
  BOOST_CHECK(read("output.csv") != succeed("predict run train.csv").out);
  BOOST_TEST(rejects("predict run train.csv --threshold 1.5", {"--threshold"}));
  train("amount");
  BOOST_TEST(rejects("predict run train.csv --threshold 0.5", {"binary"}));
}

BOOST_FIXTURE_TEST_CASE(a_long_file_keeps_its_rows_in_order_and_an_empty_one_gives_the_header, Program) {
  train("flag");
  std::string text = "id,a,b,colour\n";
  BOOST_TEST(succeed("predict run " + write("none.csv", text)).out == "prediction,probability_no,probability_yes\n");
  for (int i = 0; i < 40'000; ++i) text += fmt::format("{},{},0,green\n", i, i % 3 == 0 ? 2 : -2);
  write("long.csv", text);
  BOOST_TEST(succeed("predict run long.csv --keep id --output long_out.csv").out == "");

  const Table table = read_table(path("long_out.csv"), {{{"id", Reading::numbers}, {"prediction", Reading::text}}});
  std::size_t right = 0;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (table.columns[0].numbers[row] == static_cast<double>(row) &&
        (table.columns[1].text(row) == "yes") == (row % 3 == 0))
      ++right;
  }
  BOOST_TEST(right == 40'000);
}

BOOST_FIXTURE_TEST_CASE(bad_input_exits_2_and_leaves_no_output_file, Program) {
  train("flag");
  write("short.csv", "a,colour\n1,red\n");
  write("wrong.csv", "a,b,colour\n1,2,red\n1,two,red\n");
  write("cut.adanet", read("run/model.adanet").substr(0, 100));
  BOOST_TEST(rejects("predict run short.csv", {"short.csv", "'b'"}));
  BOOST_TEST(rejects("predict run wrong.csv --output out.csv", {"wrong.csv:3", "'b'", "'two'"}));
  BOOST_TEST(!has("out.csv"));
  BOOST_TEST(rejects("predict run train.csv --keep id", {"'id'"}));
  BOOST_TEST(rejects("predict run train.csv --output train.csv", {"would replace"}));
  BOOST_TEST(rejects("predict run train.csv --output run/model.adanet", {"would replace"}));
  BOOST_TEST(rejects("predict run train.csv --output out.csv.gz", {"plain CSV", ".gz"}));
  BOOST_TEST(rejects("predict cut.adanet train.csv", {"cut.adanet", "truncated"}));
  BOOST_TEST(rejects("predict absent train.csv", {"absent"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
