#include "adanet/stream/write_predictions.h"

#include <utility>

#include "adanet/stream/prediction_columns.h"

namespace adanet {

Notices write_predictions(const Predictor& predictor, const TableSource& source, const Predictor::Input& input,
                          TableWriter& table) {
  const PredictionColumns columns(predictor.decoder());
  bool has_header = false;
  return predictor.predict(source, input, [&](const Table& batch, ConstView outputs) {
    // It waits for the first batch, so that a fault in a small file leaves no output at all.
    if (!std::exchange(has_header, true)) {
      for (const std::string& name : input.kept_columns) table.heading(name, TableWriter::Kind::text);
      columns.write_header(table);
      for (const std::string& name : predictor.extras()) table.heading(name, TableWriter::Kind::float32);
      table.end_row();
    }
    std::vector<const Column*> kept;
    for (const std::string& name : input.kept_columns) kept.push_back(&batch.column(name));
    for (std::size_t row = 0; row < batch.rows(); ++row) {
      for (const Column* column : kept) table.text(column->text(row));
      columns.write(outputs.row(row), table);
      for (const float value : outputs.row(row).last(predictor.extras().size())) table.number(value);
      table.end_row();
    }
    return table.is_good();
  });
}

}  // namespace adanet
