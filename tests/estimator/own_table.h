#pragma once

#include <functional>

#include "adanet/data/datasets/encoder.h"
#include "adanet/model/model_file.h"
#include "estimator/problem/load_problem.h"
#include "tests/estimator/runs.h"
#include "tests/support/models.h"
#include "tests/support/tables.h"

namespace adanet::testing {

/// Searches of a table that the test writes itself, with the target `y`.
struct OwnTable : Runs {
  std::string file = "train.csv";
  Setting written = parse_yaml(
      "{head: {target: y}, validation: {folds: 2}, search: {max_iterations: 1},"
      " generator: {type: pool, candidates: [{type: boosted_trees, max_steps: 40, min_leaf_rows: 2}]}}",
      "spec");

  void fill(const std::string& header, int rows, const std::function<std::string(int)>& row) {
    std::string text = header + '\n';
    for (int i = 0; i < rows; ++i) text += row(i) + '\n';
    set_key(written, "data.train", write(file, text));
  }

  LoadedData load() const { return load_problem(resolve_spec(written, registry), registry); }

  std::vector<std::string> feature_names() const {
    const LoadedData loaded = load();
    std::vector<std::string> names;
    for (const Feature& feature : loaded.problem.schema.features) names.push_back(feature.name);
    return names;
  }

  Model saved_model() {
    run(resolve_spec(written, registry));
    return load_model(path("run"));
  }

  std::vector<std::string> classes_predicted(const Model& model, const std::string& rows) const {
    Encoder encoder(model.schema);
    const Matrix chances =
        graph_predictions(model, encoder.features(read_table(write("new.csv", rows), encoder.features_plan())));
    std::vector<std::string> classes;
    for (std::size_t row = 0; row < chances.rows(); ++row) {
      const auto likeliest = std::ranges::max_element(chances.row(row)) - chances.row(row).begin();
      classes.push_back(model.schema.targets[0].classes.at(static_cast<std::size_t>(likeliest)));
    }
    return classes;
  }
};

}  // namespace adanet::testing
