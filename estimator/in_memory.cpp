#include "estimator/in_memory.h"

#include <fmt/format.h>

#include <numeric>
#include <optional>

#include "adanet/base/error.h"
#include "adanet/base/parallel.h"
#include "adanet/data/csv/header.h"
#include "adanet/data/encode/encoder.h"
#include "adanet/data/limits.h"
#include "adanet/system/machine.h"
#include "adanet/system/temporary_folder.h"
#include "estimator/search_extras.h"
#include "estimator/spec/spec_file.h"
#include "estimator/spec/yaml.h"

namespace adanet {
namespace {

constexpr const char* source_name = "the arrays";

std::string label_name(Numbers labels, std::size_t index) {
  return labels.columns == 1 ? "label" : fmt::format("label_{}", index + 1);
}

Table table_of(Numbers features, Numbers labels, const ReadingPlan& plan) {
  Table table{.file = source_name,
              .lines = std::vector<std::size_t>(features.rows),
              .unnamed_columns = features.columns,
              .sentinels = Sentinels(plan.format.missing)};
  std::iota(table.lines.begin(), table.lines.end(), 1);
  std::set<std::string> absent;
  for (const auto& planned : plan.columns) absent.insert(planned.first);
  const auto add = [&](Numbers numbers, std::size_t index, const std::string& name) {
    const auto planned = plan.columns.find(name);
    const Reading reading = planned == plan.columns.end() ? plan.others : planned->second;
    absent.erase(name);
    if (reading == Reading::skip) return;
    ColumnCollector collector({.name = name}, reading, table.sentinels);
    for (std::size_t row = 0; row < numbers.rows; ++row) collector.add(numbers(row, index));
    table.columns.push_back(collector.release());
  };
  for (std::size_t i = 0; i < features.columns; ++i) add(features, i, positional_name(i));
  for (std::size_t i = 0; i < labels.columns; ++i) add(labels, i, label_name(labels, i));
  for (const std::string& name : absent) table.column(name);  // which refuses it, and suggests another
  return table;
}

}  // namespace

SearchSummary search_in_memory(Numbers features, Numbers labels, const InMemorySearch& options) {
  if (features.empty() || labels.empty() || labels.rows != features.rows) {
    throw InputError(
        fmt::format("the features ({} × {}) and the labels ({} × {}) must have as many rows, and some columns",
                    features.rows, features.columns, labels.rows, labels.columns));
  }
  if (features.columns + labels.columns > most_file_columns || features.rows > most_rows_in_table) {
    throw InputError(fmt::format("{} have {} rows and {} columns, and the limits are {} and {}", source_name,
                                 features.rows, features.columns + labels.columns, most_rows_in_table,
                                 most_file_columns));
  }
  const Stopwatch clock;
  Setting::List targets;
  for (std::size_t i = 0; i < labels.columns; ++i) targets.emplace_back(label_name(labels, i));

  Setting written = parse_yaml(options.spec, "spec");
  set_key(written, "data.train", source_name);
  if (written["head"]["target"].is_null() && written["head"]["heads"].is_null())
    set_key(written, "head.target", targets);
  Registry registry = built_in_registry(plugins_of(written));
  if (options.add_types) options.add_types(registry);

  std::optional<TemporaryFolder> temporary;
  Observer silent;
  SearchSummary summary = search({.spec = resolve_spec(written, registry),
                                  .folder = options.folder.empty() ? temporary.emplace().path() : options.folder,
                                  .clock = clock},
                                 registry, options.observer == nullptr ? silent : *options.observer,
                                 {[&](const ReadingPlan& plan) { return table_of(features, labels, plan); }});
  if (temporary) summary.model_path.clear();
  return summary;
}

std::vector<double> predict_in_memory(const Model& model, Numbers features) {
  Matrix predictions;
  with_threads(available_cores(), [&] {
    Encoder encoder(model.schema);
    predictions = model.predictions(encoder.features(table_of(features, {}, encoder.features_plan())));
  });
  std::vector<const Target*> targets;
  for (const Target& target : model.schema.targets) targets.insert(targets.end(), target.prediction_width(), &target);
  std::vector<double> values(predictions.flat().begin(), predictions.flat().end());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = targets[i % targets.size()]->number_of(values[i]);
  return values;
}

}  // namespace adanet
