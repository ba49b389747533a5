#include "adanet/stream/predict_source.h"

#include <algorithm>

#include "adanet/data/datasets/encoder.h"
#include "adanet/machine/machine.h"

namespace adanet {
namespace {

/// About a million values, in whole blocks of the graph's.
std::size_t batch_rows(std::size_t values_in_row) { return 256 * std::clamp<std::size_t>(4096 / values_in_row, 1, 64); }

}  // namespace

Notices Predictor::predict(const TableSource& source, const Input& input, const Receiver& receive) const {
  Encoder encoder(schema_);
  ReadingPlan plan = encoder.features_plan(input.format);
  plan.keeps_empty_rows = true;  // so that the output lines up with the input
  for (const std::string& name : input.kept_columns) {
    plan.columns[name] = Reading::text;
    plan.pixels.erase(name);
  }
  const std::unique_ptr<Batches> batches = source.open(plan);
  const std::size_t rows = batch_rows(input.kept_columns.size() + schema_.features.size() + width());
  Table batch = batches->next(rows);
  while (receive(batch, predict(encoder.features(batch)))) {
    batch = batches->next(rows);
    if (batch.rows() == 0) break;
  }
  Notices notices = batches->notices();
  std::ranges::move(encoder.warnings(), back_inserter(notices));
  return notices;
}

std::size_t threads_to_predict(std::size_t rows, std::optional<std::size_t> most) {
  // Starting a thread costs more than fewer rows do, and so does asking how many cores there are.
  constexpr std::size_t rows_for_a_thread = 256;
  if (rows < rows_for_a_thread) return 1;
  return std::min(1 + rows / rows_for_a_thread, most ? threads_that_fit(*most) : available_cores());
}

}  // namespace adanet
