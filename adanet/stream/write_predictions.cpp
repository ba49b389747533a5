#include "adanet/stream/write_predictions.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "adanet/base/parallel.h"
#include "adanet/machine/pipeline.h"
#include "adanet/stream/predict_source.h"
#include "adanet/stream/prediction_columns.h"

namespace adanet {
namespace {

/// What each stage leaves for the next.
struct Batch {
  Batches::Taken taken;
  Table cells;
  Matrix features;
  Matrix outputs;
  Matrix bounds;
  std::function<void()> write;
};

/// Enough that no thread waits for another's stage. Threads beyond the limit, which bounds memory, help within stages.
std::size_t batches_under_way() { return std::min<std::size_t>(3 * thread_count() - 2, 16); }

/// The columns of the table.
struct OutputLayout {
  const Predictor& predictor;
  std::span<const std::string> kept_columns;
  std::span<const std::size_t> bounded_targets;
  PredictionColumns columns{predictor.decoder()};

  void write_header(TableWriter& table) const {
    for (const std::string& name : kept_columns) table.heading(name, TableWriter::Kind::text);
    columns.write_header(table);
    columns.write_bounds_header(bounded_targets, table);
    for (const std::string& name : predictor.extras()) table.heading(name, TableWriter::Kind::float32);
    table.end_row();
  }

  void write_rows(const Batch& batch, TableWriter& table) const {
    std::vector<const Column*> kept;
    for (const std::string& name : kept_columns) kept.push_back(&batch.cells.column(name));
    for (std::size_t row = 0; row < batch.cells.rows(); ++row) {
      for (const Column* column : kept) table.text(column->text(row));
      columns.write(batch.outputs.row(row), table);
      if (!bounded_targets.empty()) columns.write_bounds(bounded_targets, batch.bounds.row(row), table);
      for (const float value : batch.outputs.row(row).last(predictor.extras().size())) table.number(value);
      table.end_row();
    }
  }
};

}  // namespace

Notices write_predictions(const Predictor& predictor, const TableSource& source, const Predictor::Input& input,
                          TableWriter& table, const IntervalPredictor* intervals) {
  OpenSource open(predictor, source, input);
  OutputLayout layout{predictor, input.kept_columns};
  if (intervals != nullptr) layout.bounded_targets = intervals->targets();
  bool is_all_taken = false;
  bool has_header = false;
  std::atomic<bool> is_wanted = true;

  const auto take = [&](Batch& batch) {
    if (is_all_taken || !is_wanted) return false;
    batch.taken = open.batches->take(open.batch_rows);
    is_all_taken = batch.taken.is_last;
    return true;
  };
  const auto parse = [](Batch& batch) { batch.cells = std::exchange(batch.taken, {}).parse(); };
  const auto encode = [&](Batch& batch) { batch.features = open.encoder.features(batch.cells); };
  const auto predict = [&](Batch& batch) {
    const Matrix features = std::exchange(batch.features, {});
    batch.outputs = predictor.predict(features);
    if (intervals != nullptr) batch.bounds = intervals->predict(features, batch.outputs);
    batch.write = table.prepare([&](TableWriter& rows) { layout.write_rows(batch, rows); });
  };
  const auto write = [&](const Batch& batch) {
    // It waits for the first batch, so that a fault in a small file leaves no output at all.
    if (!std::exchange(has_header, true)) layout.write_header(table);
    batch.write();
    is_wanted = table.is_good();
  };
  Pipeline<Batch>(take).in_order(parse).in_order(encode).in_parallel(predict).in_order(write).run(batches_under_way());
  return is_wanted ? open.notices() : Notices();
}

}  // namespace adanet
