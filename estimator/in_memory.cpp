#include "estimator/in_memory.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <numeric>
#include <optional>

#include "adanet/base/error.h"
#include "adanet/base/machine.h"
#include "adanet/base/parallel.h"
#include "adanet/base/temporary_folder.h"
#include "adanet/data/encode.h"
#include "estimator/search_extras.h"
#include "estimator/spec_file.h"
#include "estimator/yaml.h"

namespace adanet {
namespace {

constexpr const char* source_name = "the arrays";

/// More distinct values than this are never classes or categories.
constexpr std::size_t most_spellings = 10'000;

// As the table reader would hold the same numbers: spelt if they are few, so that they can be classes or categories.
Column column_of(Numbers numbers, std::size_t index, std::string name) {
  Column spelt{.name = name};
  Column plain{.name = std::move(name)};
  std::map<double, std::uint32_t> codes;
  for (std::size_t row = 0; row < numbers.rows; ++row) {
    const double value = std::isfinite(numbers(row, index)) ? numbers(row, index) : NAN;
    plain.numbers.push_back(value);
    if (codes.size() > most_spellings) continue;
    const auto [entry, is_new] = codes.try_emplace(std::isnan(value) ? INFINITY : value, codes.size());
    if (is_new) spelt.spellings.push_back(std::isnan(value) ? "" : fmt::format("{}", value));
    spelt.codes.push_back(entry->second);
  }
  return codes.size() > most_spellings ? plain : spelt;
}

Table table_of(Numbers features) {
  Table table{
      .file = source_name, .lines = std::vector<std::size_t>(features.rows), .unnamed_columns = features.columns};
  std::iota(table.lines.begin(), table.lines.end(), 1);
  for (std::size_t i = 0; i < features.columns; ++i)
    table.columns.push_back(column_of(features, i, fmt::format("column_{}", i + 1)));
  return table;
}

}  // namespace

SearchSummary search_in_memory(Numbers features, Numbers labels, const InMemorySearch& options) {
  if (features.empty() || labels.empty() || labels.rows != features.rows) {
    throw InputError(
        fmt::format("the features ({} × {}) and the labels ({} × {}) must have as many rows, and some columns",
                    features.rows, features.columns, labels.rows, labels.columns));
  }
  const Stopwatch clock;
  Table table = table_of(features);
  Setting::List targets;
  for (std::size_t i = 0; i < labels.columns; ++i) {
    table.columns.push_back(column_of(labels, i, labels.columns == 1 ? "label" : fmt::format("label_{}", i + 1)));
    targets.emplace_back(table.columns.back().name);
  }

  Setting written = parse_yaml(options.spec, "spec");
  set_key(written, "data.train", source_name);
  if (written["head"]["target"].is_null() && written["head"]["heads"].is_null())
    set_key(written, "head.target", targets);
  Registry registry = built_in_registry(plugins_of(written));
  if (options.add_types) options.add_types(registry);

  std::optional<TemporaryFolder> temporary;
  Observer silent;
  SearchSummary summary =
      search({.spec = resolve_spec(written, registry),
              .folder = options.folder.empty() ? temporary.emplace().path() : options.folder,
              .clock = clock},
             registry, options.observer == nullptr ? silent : *options.observer, {std::move(table)});
  if (temporary) summary.model_path.clear();
  return summary;
}

std::vector<double> predict_in_memory(const Model& model, Numbers features) {
  Matrix predictions;
  with_threads(available_cores(),
               [&] { predictions = model.predictions(Encoder(model.schema).features(table_of(features))); });
  std::vector<double> offsets;
  for (const Target& target : model.schema.targets)
    offsets.insert(offsets.end(), target.prediction_width(), target.offset);
  std::vector<double> values(predictions.flat().begin(), predictions.flat().end());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] += offsets[i % offsets.size()];
  return values;
}

}  // namespace adanet
