#include "adanet/stream/predict_source.h"

#include <algorithm>

#include "adanet/machine/machine.h"

namespace adanet {
namespace {

/// About a million values, in whole blocks of the graph's.
std::size_t rows_in_batch(std::size_t values_in_row) {
  return 256 * std::clamp<std::size_t>(4096 / values_in_row, 1, 64);
}

ReadingPlan plan_for(const Encoder& encoder, const Predictor::Input& input) {
  ReadingPlan plan = encoder.features_plan(input.format);
  plan.keeps_empty_rows = true;  // so that the output lines up with the input
  for (const std::string& name : input.kept_columns) {
    plan.columns[name] = Reading::text;
    plan.pixels.erase(name);
  }
  return plan;
}

}  // namespace

OpenSource::OpenSource(const Predictor& predictor, const TableSource& source, const Predictor::Input& input)
    : encoder(predictor.schema()),
      batches(source.open(plan_for(encoder, input))),
      batch_rows(rows_in_batch(input.kept_columns.size() + predictor.schema().features.size() + predictor.width())) {}

void OpenSource::for_each_batch(const std::function<bool(const Table&, ConstView)>& receive) {
  Table batch = batches->next(batch_rows);
  while (receive(batch, encoder.features(batch))) {
    batch = batches->next(batch_rows);
    if (batch.rows() == 0) break;
  }
}

Notices OpenSource::notices() const {
  Notices all = batches->notices();
  std::ranges::move(encoder.warnings(), back_inserter(all));
  return all;
}

Notices Predictor::predict(const TableSource& source, const Input& input, const Receiver& receive) const {
  OpenSource open(*this, source, input);
  open.for_each_batch([&](const Table& batch, ConstView features) { return receive(batch, predict(features)); });
  return open.notices();
}

std::size_t threads_to_predict(std::size_t rows, std::optional<std::size_t> most) {
  // Starting a thread costs more than fewer rows do, and so does asking how many cores there are.
  constexpr std::size_t rows_for_a_thread = 256;
  if (rows < rows_for_a_thread) return 1;
  return std::min(1 + rows / rows_for_a_thread, threads_to_use(most));
}

}  // namespace adanet
