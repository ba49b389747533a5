#include "estimator/in_memory.h"

#include <fmt/format.h>

#include <algorithm>
#include "adanet/base/error.h"
#include "adanet/data/table/memory_source.h"
#include "adanet/machine/threads.h"
#include "adanet/predict/predictor.h"
#include "adanet/stream/predict_source.h"
#include "estimator/search_extras.h"
#include "estimator/spec/memory_table_name.h"
#include "estimator/spec/spec_file.h"
#include "estimator/spec/yaml.h"

namespace adanet {
namespace {

std::string label_column(Numbers labels, std::size_t index) {
  return labels.columns == 1 ? "label" : fmt::format("label_{}", index + 1);
}

MemorySource::Borrowed borrow(Numbers numbers, std::size_t index, const std::string& name) {
  return {name, [=](std::span<const Row> rows) {
            std::vector<double> values(rows.size());
            for (std::size_t i = 0; i < rows.size(); ++i) values[i] = numbers(rows[i], index);
            return Column::of_numbers(name, std::move(values));
          }};
}

MemorySource source_of(const char* name, Numbers features, Numbers labels) {
  std::vector<MemorySource::Borrowed> columns;
  for (std::size_t i = 0; i < features.columns; ++i) columns.push_back(borrow(features, i, positional_name(i)));
  for (std::size_t i = 0; i < labels.columns; ++i) columns.push_back(borrow(labels, i, label_column(labels, i)));
  return {name, features.rows, std::move(columns), features.columns};
}

/// Also names the source under the spec's `key`.
std::shared_ptr<const TableSource> labelled_source(const char* name, LabelledNumbers rows, const char* key,
                                                   Setting& spec) {
  const auto [features, labels] = rows;
  if (features.empty() || labels.empty() || labels.rows != features.rows) {
    throw InputError(
        fmt::format("{}: the features ({} × {}) and the labels ({} × {}) must have as many rows, and some columns",
                    name, features.rows, features.columns, labels.rows, labels.columns));
  }
  set_key(spec, key, memory_table_name());
  return std::make_shared<MemorySource>(source_of(name, features, labels));
}

}  // namespace

SearchSummary search_in_memory(Numbers features, Numbers labels, const InMemorySearch& options) {
  const Stopwatch clock;
  Setting written = parse_yaml(options.spec, "spec");
  Tables tables{labelled_source("the arrays", {features, labels}, "data.train", written)};
  if (options.validation)
    tables.validation = labelled_source("the validation arrays", *options.validation, "validation.file", written);
  if (options.test) tables.test = labelled_source("the test arrays", *options.test, "data.test", written);
  if (written["head"]["target"].is_null() && written["head"]["heads"].is_null()) {
    Setting::List targets;
    for (std::size_t i = 0; i < labels.columns; ++i) targets.emplace_back(label_column(labels, i));
    set_key(written, "head.target", targets);
  }

  Registry registry = built_in_registry(plugins_of(written));
  if (options.add_types) options.add_types(registry);
  Observer silent;
  return search({.spec = resolve_spec(written, registry),
                 .folder = options.folder,
                 .clock = clock,
                 .interrupt = options.interrupt},
                registry, options.observer == nullptr ? silent : *options.observer, {std::move(tables)});
}

std::vector<double> predict_in_memory(const Model& model, Numbers features) {
  const Predictor predictor(model);
  const std::size_t width = model.schema.prediction_width();
  std::vector<double> values(features.rows * width);
  std::span<double> unwritten = values;
  with_threads(threads_to_predict(features.rows), [&] {
    predictor.predict(source_of("the arrays", features, {}), {}, [&](const Table& /*batch*/, ConstView outputs) {
      for (std::size_t row = 0; row < outputs.rows; ++row, unwritten = unwritten.subspan(width)) {
        predictor.decoder().decode(outputs.row(row).first(width), unwritten);
      }
      return true;
    });
  });
  return values;
}

}  // namespace adanet
