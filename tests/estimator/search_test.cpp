#include <boost/test/unit_test.hpp>

#include "adanet/model/model_file.h"
#include "adanet/options/json.h"
#include "tests/estimator/runs.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

struct Searches : Runs {
  void check_threads_change_nothing(Spec spec) {
    spec.search.threads = 1;
    const std::string alone = model_of(spec);
    const std::string heldout = read("run/heldout_predictions.csv");
    for (const int threads : {2, 5}) {
      spec.search.threads = threads;
      BOOST_TEST((model_of(spec) == alone), spec.head.setting.to_string() << " on " << threads << " threads");
      BOOST_CHECK(read("run/heldout_predictions.csv") == heldout);
    }
  }
};

BOOST_AUTO_TEST_SUITE(whole_searches)

BOOST_FIXTURE_TEST_CASE(every_task_is_learned_and_scores_well_on_new_rows, Searches) {
  for (const auto& [target, metric] : {std::pair("amount", "r2"), {"flag", "accuracy"}, {"kind", "accuracy"}}) {
    Spec spec = spec_for(target, networks);
    spec.data.test = write("test.csv", sample_csv(target, 300, 1));
    const SearchSummary summary = run(spec);
    BOOST_TEST(summary.beats_constant);
    BOOST_TEST(find_score(summary.test_scores.value(), metric).value > 0.88);
  }
}

BOOST_FIXTURE_TEST_CASE(a_pools_model_file_is_the_same_on_any_number_of_threads, Searches) {
  for (const char* target : {"amount", "flag", "kind"}) check_threads_change_nothing(spec_for(target, networks));
}

BOOST_FIXTURE_TEST_CASE(sharded_batches_and_trees_are_the_same_on_any_number_of_threads, Searches) {
  const std::string yaml =
      R"(generator: {type: pool, candidates: [{type: dnn, hidden: 8, dropout: 0.1, batch_size: 2048}, boosted_trees, forest]}
validation: {holdout: 0.2}
search: {max_iterations: 1, max_iteration_steps: 8, strategies: all}
ensemblers: {type: complexity_regularized, learn: false}
)";
  check_threads_change_nothing(spec_for("kind", yaml, 6000));
}

BOOST_FIXTURE_TEST_CASE(autos_model_file_is_the_same_on_any_number_of_threads, Searches) {
  check_threads_change_nothing(
      spec_for("flag", "validation: {folds: 2}\nsearch: {max_iterations: 3, max_iteration_steps: 30}", 200));
}

BOOST_FIXTURE_TEST_CASE(the_seed_changes_the_model_and_the_saved_spec_repeats_it, Searches) {
  Spec spec = spec_for("flag", networks);
  const std::string first = model_of(spec);
  BOOST_CHECK(model_of(resolve_spec(read_spec_file(path("run/spec.yaml")), registry)) == first);
  spec.seed = 1;
  BOOST_CHECK(model_of(spec) != first);
}

BOOST_FIXTURE_TEST_CASE(test_rows_never_change_the_model, Searches) {
  Spec spec = spec_for("amount", networks);
  const std::string without = model_of(spec);
  spec.data.test = write("test.csv", sample_csv("amount", 100, 1) + "1e6,,violet,-1e6\n");
  BOOST_CHECK(model_of(spec) == without);
}

BOOST_FIXTURE_TEST_CASE(pure_noise_ends_at_about_the_constant_predictor_and_says_so, Searches) {
  for (const std::string& yaml :
       {networks, std::string("validation: {folds: 3}\nsearch: {max_iterations: 3, max_iteration_steps: 50}")}) {
    Spec spec = spec_for("coin", yaml, 1000);
    spec.data.test = write("test.csv", sample_csv("coin", 5000, 1));
    const SearchSummary summary = run(spec);
    BOOST_TEST(!summary.beats_constant);
    const double entropy = -0.3 * std::log(0.3) - 0.7 * std::log(0.7);
    BOOST_TEST(near(find_score(summary.test_scores.value(), "loss").value, entropy, 0.015));
  }
}

BOOST_FIXTURE_TEST_CASE(a_time_limit_too_short_to_train_gives_the_constant_predictor_and_a_warning, Searches) {
  const SearchSummary summary = run(spec_for("flag", "validation: {folds: 2}\nsearch: {time_limit: 1e-9}"));
  BOOST_CHECK(summary.end == SearchEnd::time_limit);
  BOOST_TEST(!summary.beats_constant);
  BOOST_TEST(mentions(warnings.text, {"too short", "constant predictor"}));

  const Table table = read_table(path("train.csv"), {.others = Reading::text});
  double yes = 0;
  for (std::size_t row = 0; row < 400; ++row) yes += table.column("flag").text(row) == "yes" ? 1.0 / 400 : 0;
  BOOST_TEST(near(graph_predictions(load_model(path("run")), Matrix{{9, 9, 1}}).flat(), {1 - yes, yes}));
}

BOOST_FIXTURE_TEST_CASE(the_run_folder_records_each_iteration, Searches) {
  Spec spec = spec_for("flag", networks);
  spec.search.force_grow = true;
  run(spec);
  const Setting architecture = parse_json(read("run/architecture-1.json"));
  BOOST_TEST(architecture["iteration_number"].integer() == 1);
  BOOST_TEST(architecture["ensembler_name"].text() == "complexity_regularized");
  BOOST_TEST(architecture["replay_indices"].items().size() == 2);
  const Setting& newest = architecture["subnetworks"].items().at(1);
  BOOST_TEST(newest["iteration_number"].integer() == 1);
  BOOST_TEST(architecture["ensemble_candidate_name"].text() == newest["builder_name"].text() + "_grow");
  BOOST_TEST(parse_json(read("run/reports.json"))["reports"].items().size() == 4);
  BOOST_TEST(read_table(path("run/metrics.csv"), {}).rows() == 3);
}

BOOST_FIXTURE_TEST_CASE(heldout_predictions_line_up_with_the_table_and_give_the_reported_score, Searches) {
  const SearchSummary summary = run(spec_for("amount", networks));
  const Table train = read_table(path("train.csv"), {{{"amount", Reading::numbers}}});
  const Table heldout = read_table(path("run/heldout_predictions.csv"), {.others = Reading::numbers});
  const std::vector<double>& labels = train.column("amount").numbers;
  BOOST_TEST(near(heldout.column("line").numbers, {train.lines.begin(), train.lines.end()}));
  BOOST_TEST(near(heldout.column("label").numbers, labels));
  double squares = 0;
  for (std::size_t row = 0; row < 400; ++row)
    squares += std::pow(heldout.column("prediction").numbers[row] - labels[row], 2);
  BOOST_TEST(near(summary.model.description["metrics"]["loss"].number(), squares / 400));
}

BOOST_FIXTURE_TEST_CASE(overwriting_removes_the_earlier_runs_files_and_no_others, Searches) {
  Spec spec = spec_for("flag", networks);
  run(spec);
  write("run/notes.txt", "mine");
  spec.search.max_iterations = 1;
  spec.validation = {.none = true};
  run(spec);
  BOOST_TEST(has("run/notes.txt"));
  BOOST_TEST(!has("run/architecture-1.json"));
  BOOST_TEST(!has("run/heldout_predictions.csv"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
