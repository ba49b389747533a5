#include "heads/scorer.h"

#include <algorithm>

namespace adanet {

Scores Scorer::score(const Examples& examples, ConstView features, std::span<const Row> rows) const {
  if (functions_.empty()) return head_.score(examples);
  MetricSet metrics = head_.metrics();
  for (const auto& function : functions_) metrics.add(function->start(schema_));

  // In batches, because a copy of all the features could be large.
  constexpr std::size_t batch_rows = 1024;
  const Matrix computed = examples.predictions.empty() ? head_.predict(examples.logits) : Matrix();
  const ConstView predictions = examples.predictions.empty() ? computed.view() : examples.predictions;
  Matrix gathered(std::min(batch_rows, rows.size()), features.columns);
  for (std::size_t first = 0; first < rows.size(); first += batch_rows) {
    const std::size_t count = std::min(batch_rows, rows.size() - first);
    gather_rows(features, rows.subspan(first, count), gathered);
    Examples batch = examples.slice(first, count);
    batch.features = gathered.view().slice(0, count);
    batch.predictions = predictions.slice(first, count);
    metrics.update(batch);
  }
  return metrics.result();
}

}  // namespace adanet
