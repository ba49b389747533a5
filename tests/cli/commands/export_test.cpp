#include <boost/test/unit_test.hpp>
#include <sstream>

#include "adanet/options/json.h"
#include "adanet/text/text.h"
#include "tests/cli/program.h"

namespace adanet::testing {
namespace {

double number_at(const Table& table, const std::string& column, std::size_t row) {
  return parse_number(table.column(column).text(row)).value();
}

struct TwoMembers : Program {
  TwoMembers() {
    train(
        "flag",
        "--set 'generator.candidates=[linear, {type: boosted_trees, max_steps: 40}]' --set 'search.strategies=[all]'");
    BOOST_TEST_REQUIRE(parse_json(succeed("inspect run --json").out)["members"].items().size() == 2U);
  }
};

BOOST_FIXTURE_TEST_SUITE(exporting, TwoMembers)

BOOST_AUTO_TEST_CASE(a_member_predicts_from_its_own_logits_and_exports_as_a_model_of_its_own) {
  const Table extras = table_from("predict run train.csv --extra logits");
  const Table alone = table_from("predict run train.csv --member t0_linear");
  const std::string positive = alone.columns.back().name;
  for (std::size_t row = 0; row < 20; ++row) {
    BOOST_TEST(
        near(number_at(alone, positive, row), 1 / (1 + std::exp(-number_at(extras, "t0_linear/logits_0", row)))));
    BOOST_TEST(number_at(alone, positive, row) != number_at(extras, positive, row));
  }
  succeed("export run --member t0_linear --output linear.adanet");
  BOOST_TEST(succeed("predict linear.adanet train.csv").out == succeed("predict run train.csv --member t0_linear").out);
  BOOST_TEST(read("linear.adanet").size() < read("run/model.adanet").size() * 2 / 3);
  BOOST_TEST(succeed("inspect linear.adanet").out.find("boosted_trees") == std::string::npos);
  succeed("evaluate linear.adanet train.csv");
}

BOOST_AUTO_TEST_CASE(a_model_file_keeps_the_extra_outputs_that_it_was_exported_with) {
  succeed("export run --extra logits --output more.adanet");
  BOOST_TEST(succeed("predict more.adanet train.csv").out == succeed("predict run train.csv --extra logits").out);
}

BOOST_AUTO_TEST_CASE(a_wrong_request_is_named_and_writes_nothing) {
  BOOST_TEST(rejects("export run --output m.onnx --member t0_liner", {"t0_liner", "t0_linear"}));
  BOOST_TEST(rejects("export run --output m.onnx --extra logit", {"logit", "logits"}));
  BOOST_TEST(rejects("export run --output m.onnx --member t0_boosted_trees --extra last_layer", {"last_layer"}));
  BOOST_TEST(!has("m.onnx"));
  BOOST_TEST(rejects("export run --output m.pmml", {"m.pmml", ".onnx"}));
  BOOST_TEST(rejects("export run --member t0_linear --output run/model.adanet", {"would replace"}));
}

BOOST_AUTO_TEST_CASE(the_example_in_c_agrees_with_predict) {
  const auto run_example = [&](const std::string& arguments) {
    const auto example = std::filesystem::path(program_path()).replace_filename("predict_row");
    return std::system(("cd '" + path() + "' && '" + example.string() + "' >.c_out 2>&1 " + arguments).c_str());
  };
  write("row.csv", "a,b,colour\n0.25,,red\n");
  const Table expected = table_from("predict run row.csv");
  BOOST_TEST_REQUIRE(run_example("run/model.adanet colour=red a=0.25") == 0);
  std::istringstream printed(read(".c_out"));
  for (const Column& column : std::span(expected.columns).subspan(1)) {
    std::string name;
    double value = 0;
    printed >> name >> value;
    BOOST_TEST(name == column.name);
    BOOST_TEST(near(value, number_at(expected, column.name, 0), 1e-7));
  }
  BOOST_TEST(mentions(read(".c_out"), {"class " + std::string(expected.column("prediction").text(0))}));
  BOOST_TEST(run_example("run a=tall") != 0);
  BOOST_TEST(mentions(read(".c_out"), {"cannot predict", "tall"}));
  BOOST_TEST(run_example("row.csv") != 0);
  BOOST_TEST(mentions(read(".c_out"), {"not an adanet model"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
