#include <fmt/format.h>
#include <boost/test/unit_test.hpp>
#include "adanet/data/datasets/encoder.h"
#include "adanet/data/read/file_source.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/model/model_file.h"
#include "adanet/options/json.h"
#include "estimator/finish/evaluate_model.h"
#include "estimator/in_memory.h"
#include "tests/estimator/runs.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

struct Components : Runs {
  static std::string pool_of(const std::string& candidates, const std::string& more = "validation: {folds: 2}") {
    return fmt::format("generator: {{type: pool, candidates: [{}]}}\nsearch: {{max_iterations: 1}}\n{}", candidates,
                       more);
  }

  Setting reports() const { return parse_json(read("run/reports.json"))["reports"]; }

  /// Leaves `old.adanet`, trained on other rows, which order the categories and classes differently.
  void save_earlier_model(const std::string& target, const std::string& head = "") {
    Spec spec =
        spec_for(target, pool_of("{type: dnn, hidden: 8, max_steps: 200, optimizer: {learning_rate: 0.02}}") + head);
    spec.data.train = write("earlier.csv", sample_csv(target, 250, 5));
    write("old.adanet", model_of(spec));
  }
};

BOOST_AUTO_TEST_SUITE(components_of_a_search)

BOOST_FIXTURE_TEST_CASE(every_strategy_is_tried_with_every_ensembler_and_a_subnetwork_trains_once, Components) {
  Spec spec = spec_for("flag",
                       "generator: {type: simple_dnn}\nvalidation: {folds: 2}\nensemblers: [complexity_regularized, "
                       "mean]\nsearch: {max_iterations: 1, max_iteration_steps: 20, strategies: [solo, all]}");
  run(spec);
  const Setting architecture = parse_json(read("run/architecture-0.json"));
  std::string names;
  for (const Setting& entry : architecture["leaderboard"].items()) names += entry["name"].text() + " ";
  BOOST_TEST(names ==
             "t0_linear_solo_complexity_regularized t0_linear_solo_mean t0_1_layer_dnn_solo_complexity_regularized "
             "t0_1_layer_dnn_solo_mean t0_all_complexity_regularized t0_all_mean ");
  BOOST_TEST(reports().items().size() == 2);
}

BOOST_FIXTURE_TEST_CASE(the_saved_model_mixes_as_the_search_did_for_every_form_of_weight, Components) {
  for (const char* form : {"scalar", "vector", "matrix"}) {
    const SearchSummary summary = run(spec_for(
        "kind",
        fmt::format(
            "generator: {{type: pool, candidates: [{{type: dnn, hidden: 6}}, boosted_trees]}}\nvalidation: none\n"
            "search: {{max_iterations: 2, max_iteration_steps: 5, strategies: all}}\n"
            "ensemblers: {{type: complexity_regularized, weights: {}, beta: 0.001, use_bias: true, warm_start: true}}",
            form)));
    Notices notices;
    const Model model = load_model(path("run"));
    const Scores scores =
        evaluate(model, read_dataset(FileSource(path("train.csv")), model.schema, notices), registry, notices);
    BOOST_TEST(near(find_score(scores, "loss").value, summary.model.description["metrics"]["loss"].number(), 1e-4),
               form);
  }
}

BOOST_FIXTURE_TEST_CASE(matrix_weights_with_folds_are_refused_with_the_reason, Components) {
  const Spec spec = spec_for("flag", networks + "ensemblers: {type: complexity_regularized, weights: matrix}");
  BOOST_TEST(refuses([&] { run(spec); }, {"matrix", "3 folds", "last layer of its own", "holdout"}));
  BOOST_TEST(!has("run"));
}

BOOST_FIXTURE_TEST_CASE(the_mean_can_output_the_mean_last_layer, Components) {
  Spec spec = spec_for("flag", pool_of("{type: dnn, hidden: 3, max_steps: 5}",
                                       "validation: none\nensemblers: {type: mean, mean_last_layer: true}"));
  spec.search.max_iterations = 2;
  spec.search.force_grow = true;
  const Model model = run(spec).model;
  const auto layer = [&](const char* network) {
    return predict(model.graph, model.graph.network(network).output(last_layer_output), Matrix{{1, -1, 2}});
  };
  const Matrix first = layer("t0_dnn");
  const Matrix second = layer("t1_dnn");
  std::vector<double> expected;
  for (std::size_t unit = 0; unit < 3; ++unit) expected.push_back((first(0, unit) + second(0, unit)) / 2);
  BOOST_TEST(near(layer(ensemble_network).flat(), expected));
}

BOOST_FIXTURE_TEST_CASE(a_subsample_makes_an_epoch_shorter_and_a_bootstrap_draws_about_two_thirds, Components) {
  const std::string inner = "builder: {type: linear, epochs: 1, batch_size: 1}";
  run(spec_for("flag",
               pool_of(fmt::format(
                   "{{type: resampled, subsample: 0.25, {0}}}, {{type: resampled, bootstrap: true, {0}}}", inner))));
  BOOST_TEST(reports().items().at(0)["attributes"]["steps"].integer() == 50);
  BOOST_TEST(near(reports().items().at(1)["attributes"]["steps"].number(), 200 * 0.632, 0.1));
}

BOOST_FIXTURE_TEST_CASE(a_candidate_can_train_on_a_file_of_its_own_but_not_on_held_out_rows, Components) {
  const auto on_file = [&](const std::string& file) {
    return spec_for(
        "flag", pool_of("{type: resampled, file: " + file + ", builder: {type: linear, epochs: 3, batch_size: 10}}"));
  };
  BOOST_TEST(run(on_file(write("own.csv", sample_csv("flag", 700, 3)))).beats_constant);
  BOOST_TEST(reports().items().at(0)["attributes"]["steps"].integer() == 210);
  BOOST_TEST(refuses([&] { run(on_file(path("train.csv"))); }, {"100% of the rows that are held out"}));
}

BOOST_FIXTURE_TEST_CASE(a_saved_model_predicts_as_it_did_whatever_the_new_encoding, Components) {
  for (const std::string target : {"amount", "flag", "kind"}) {
    save_earlier_model(target, target == "flag" ? "\nhead: {positive: 'no'}" : "");
    const SearchSummary summary = run(spec_for(target, pool_of("{type: saved_model, file: " + path("old.adanet") + "}",
                                                               "validation: {folds: 3}\nensemblers: mean")));
    Notices notices;
    const Model old = load_model(path("old.adanet"));
    BOOST_TEST((old.schema.features[2].levels != summary.model.schema.features[2].levels));
    const Scores scores =
        evaluate(old, read_dataset(FileSource(path("train.csv")), old.schema, notices), registry, notices);
    BOOST_TEST(near(summary.model.description["metrics"]["loss"].number(), find_score(scores, "loss").value, 1e-4),
               target);
  }
}

BOOST_FIXTURE_TEST_CASE(a_saved_model_is_refused_if_it_saw_the_held_out_rows_or_has_another_target, Components) {
  const std::string yaml =
      pool_of("{type: saved_model, file: " + path("old.adanet") + "}", "validation: {holdout: 0.2}");
  write("old.adanet", model_of(spec_for("flag", networks)));
  BOOST_TEST(refuses([&] { run(spec_for("flag", yaml)); }, {"old.adanet", "100% of the rows that are now held out"}));
  BOOST_TEST(refuses([&] { run(spec_for("kind", yaml)); }, {"target 'flag'", "'kind'"}));
}

BOOST_FIXTURE_TEST_CASE(weights_that_are_copied_from_the_previous_ensemble_bring_no_held_out_labels, Components) {
  const std::string matrix = "type: complexity_regularized, weights: matrix";
  const SearchSummary summary = run(spec_for(
      "coin",
      fmt::format(
          "generator: {{type: pool, candidates: [{{type: dnn, hidden: 60, max_steps: 1}}]}}\nvalidation: {{holdout: "
          "0.3}}\n"
          "search: {{replay: [0, 2]}}\nensemblers: [{{{0}}}, {{{0}, name: copy, learn: false, warm_start: true}}]",
          matrix),
      200));
  BOOST_TEST(summary.model.description["metrics"]["loss"].number() >
             summary.model.description["constant_metrics"]["loss"].number());
}

BOOST_FIXTURE_TEST_CASE(an_ensemble_that_cannot_be_mixed_loses_only_itself, Components) {
  Spec spec = spec_for("flag", pool_of("{type: dnn, hidden: 3}, {type: dnn, hidden: 4}",
                                       "validation: none\nensemblers: {type: mean, mean_last_layer: true}"));
  spec.search.max_iterations = 2;
  spec.search.max_iteration_steps = 5;
  BOOST_TEST(run(spec).iterations == 2);
  BOOST_TEST(mentions(warnings.text, {"_grow_mean is disqualified", "one width"}));
}

BOOST_FIXTURE_TEST_CASE(averaging_a_correction_earns_a_warning, Components) {
  run(spec_for("amount",
               "generator: {type: layerwise, optimizer: {learning_rate: 0.05}}\nvalidation: {holdout: "
               "0.3}\nensemblers: mean\nsearch: {max_iterations: 2, max_iteration_steps: 60, force_grow: true}"));
  BOOST_TEST(mentions(warnings.text, {"corrects the previous ensemble"}));
}

BOOST_AUTO_TEST_CASE(numbers_in_memory_can_be_classes_and_have_missing_values) {
  std::vector<double> features;
  std::vector<double> labels;
  for (int row = 0; row < 90; ++row) {
    labels.push_back(10 * (row % 3));
    features.insert(features.end(), {7, row % 3 == 2 ? NAN : row % 3 + 0.001 * row});
  }
  const SearchSummary summary = search_in_memory({features.data(), 90, 2}, {labels.data(), 90, 1},
                                                 {.spec = Components::pool_of("{type: linear, max_steps: 200}")});
  const Model& model = summary.model;
  BOOST_TEST(summary.model_path.empty());
  BOOST_CHECK((model.schema.targets[0].classes == std::vector<std::string>{"0", "10", "20"}));
  BOOST_TEST(near(predict_in_memory(model, {features.data(), 3, 2}), {1, 0, 0, 0, 1, 0, 0, 0, 1}, 0.05));
}

BOOST_AUTO_TEST_CASE(numbers_in_memory_obey_the_data_keys_however_many_differ) {
  constexpr std::size_t rows = 12'000;
  std::vector<double> features;
  std::vector<double> labels;
  for (std::size_t row = 0; row < rows; ++row) {
    features.insert(features.end(), {static_cast<double>(row), static_cast<double>(row % 7)});
    labels.push_back(row % 10 == 0 ? -200 : 1 + static_cast<double>(row) / rows);
  }
  const auto search_with = [&](const std::string& keys) {
    return search_in_memory(
        {features.data(), rows, 2}, {labels.data(), rows, 1},
        {.spec = keys +
                 "generator: {type: pool, candidates: [{type: linear, max_steps: 2}]}\nsearch: {max_iterations: 1}"});
  };
  const Schema schema =
      search_with("data: {missing: -200}\nvalidation: {holdout: 0.2, group: column_1}\n").model.schema;
  BOOST_TEST(schema.features.size() == 1U);
  BOOST_TEST(near(std::vector{schema.targets[0].offset + schema.targets[0].mean}, {1.5}, 0.01));
  BOOST_TEST(refuses([&] { search_with("data: {ignore: column_3}\n"); }, {"no column 'column_3'"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
