#include "adanet/predict/predict_file.h"

#include <algorithm>

#include "adanet/data/csv/record_reader.h"
#include "adanet/data/encode/encoder.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/graph/execution/serving_graph.h"
#include "adanet/model/outputs.h"
#include "adanet/predict/prediction_columns.h"

namespace adanet {

Notices predict_file(const Model& model, const std::filesystem::path& table, const PredictOptions& options,
                     std::ostream& output) {
  const PredictionColumns columns(model.schema, options.threshold);
  const std::vector<std::string> extras = extra_columns(model);
  const ServingGraph served(model.graph, ServedOutputs(model).nodes);
  Encoder encoder(model.schema);
  ReadingPlan plan = encoder.features_plan(options.format);
  plan.keeps_empty_rows = true;  // so that the output lines up with the input
  for (const std::string& name : options.keep) {
    plan.columns[name] = Reading::text;
    plan.pixels.erase(name);
  }
  TableReader reader(table, plan);
  const std::size_t width =
      options.keep.size() + model.schema.features.size() + served.graph.node(served.output).shape.size();
  const std::size_t part_rows = 256 * std::clamp<std::size_t>(4096 / width, 1, 64);

  // The first part is encoded before the header is written, so a fault in a small file leaves no output at all.
  Table part = reader.read(part_rows);
  Matrix features = encoder.features(part);
  CsvWriter csv(output);
  for (const std::string& name : options.keep) csv.text(name);
  columns.write_header(csv);
  for (const std::string& name : extras) csv.text(name);
  csv.end_row();
  while (part.rows() > 0 && output) {
    const Matrix predictions = predict(served.graph, served.output, features);
    std::vector<const Column*> kept;
    kept.reserve(options.keep.size());
    for (const std::string& name : options.keep) kept.push_back(&part.column(name));
    for (std::size_t row = 0; row < part.rows(); ++row) {
      for (const Column* column : kept) csv.text(column->text(row));
      columns.write(predictions.row(row), csv);
      for (const float value : predictions.row(row).last(extras.size())) csv.number(value);
      csv.end_row();
    }
    part = reader.read(part_rows);
    features = encoder.features(part);
  }
  Notices notices = reader.records() != nullptr ? reader.records()->skipped().notices(part.file) : Notices();
  std::ranges::move(reader.notices(), back_inserter(notices));
  std::ranges::move(encoder.warnings(), back_inserter(notices));
  return notices;
}

}  // namespace adanet
