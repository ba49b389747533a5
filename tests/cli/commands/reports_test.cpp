#include <boost/test/unit_test.hpp>

#include "adanet/options/json.h"
#include "adanet/system/files.h"
#include "tests/cli/program.h"

namespace adanet::testing {
namespace {

BOOST_AUTO_TEST_SUITE(reporting_commands)

BOOST_FIXTURE_TEST_CASE(evaluate_scores_what_predict_writes, Program) {
  train("flag");
  write("test.csv", sample_csv("flag", 200, 1));
  const Table table = table_from("predict run test.csv --keep flag");
  double loss = 0;
  for (std::size_t row = 0; row < 200; ++row)
    loss -= std::log(std::stod(table.column("probability_" + table.column("flag").text(row)).text(row))) / 200;

  const Setting scores = parse_json(succeed("evaluate run test.csv --json").out);
  BOOST_TEST(near(scores["loss"].number(), loss));
  BOOST_TEST(scores["iteration"].integer() == 0);
  BOOST_TEST(scores["global_step"].integer() == 200);
  BOOST_TEST(scores["architecture"].text() == "| linear |");
  BOOST_TEST(mentions(succeed("evaluate run test.csv").out, {"auc", "| linear |"}));
  BOOST_TEST(rejects("evaluate run " + write("unlabelled.csv", "a,b,colour\n1,2,red\n"), {"'flag'"}));
}

BOOST_FIXTURE_TEST_CASE(inspect_shows_the_columns_members_and_reasons_of_a_moved_run, Program) {
  train("kind", "--set 'generator.candidates.0={type: dnn, hidden: 5, optimizer: {learning_rate: 0.02}}'");
  std::filesystem::rename(path("run"), path("moved"));
  BOOST_TEST(mentions(succeed("inspect moved").out, {"'kind': multiclass", "numeric, with missing values", "'green'",
                                                     "t0_dnn", "affine 5 > relu 5 > affine 3", "best adanet_loss"}));
  const Setting model = parse_json(succeed("inspect moved --json").out);
  BOOST_TEST(model["columns"].items().size() == 3);
  BOOST_TEST(model["members"].items().at(0)["weight"].number() > 0);
  BOOST_TEST(model["members"].items().at(0)["complexity"].number() == 1);
}

BOOST_FIXTURE_TEST_CASE(a_constant_model_can_be_inspected_and_evaluated, Program) {
  train("amount", "--time-limit 1e-9");
  BOOST_TEST(mentions(succeed("inspect run").out, {"no members"}));
  BOOST_TEST(near(parse_json(succeed("evaluate run train.csv --json").out)["r2"].number(), 0));
}

BOOST_FIXTURE_TEST_CASE(options_lists_keys_and_types, Program) {
  BOOST_TEST(mentions(succeed("options").out, {"search.time_limit", "simple_dnn", "adamw"}));
  BOOST_TEST(mentions(succeed("options dnn").out, {"hidden", "batch_size"}));
  BOOST_TEST(mentions(succeed("options validation").out, {"validation.folds"}));
  BOOST_TEST(rejects("options dnm", {"did you mean 'dnn'"}));
  BOOST_TEST(parse_json(succeed("options --schema").out)["definitions"]["builder.dnn"].is_map());
}

BOOST_FIXTURE_TEST_CASE(usage_is_an_error_unless_it_was_asked_for, Program) {
  BOOST_TEST(mentions(succeed("--help").out, {"search", "predict", "evaluate", "inspect", "options"}));
  BOOST_TEST(succeed("--version").out.starts_with("adanet "));
  BOOST_TEST(rejects("", {"search"}));
  BOOST_TEST(rejects("serch", {"serch"}));
  BOOST_TEST(rejects("predict run", {"FILE"}));
}

BOOST_FIXTURE_TEST_CASE(the_spec_reference_is_up_to_date, Program) {
  BOOST_TEST((read_file(source_path("docs/spec-reference.md")) == succeed("options --markdown").out),
             "run: build/bin/adanet options --markdown > docs/spec-reference.md");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
