#include "heads/scorer.h"

#include <algorithm>

#include "adanet/predict/decoder.h"

namespace adanet {

Scores Scorer::score(Examples examples, ConstView features, std::span<const Row> rows) const {
  const Decisions decisions = decisions_of(schema_);
  if (functions_.empty() && std::ranges::none_of(decisions, &Decision::is_set)) return head_.score(examples);
  Matrix predictions;
  Matrix classes;
  if (examples.predictions.empty()) examples.predictions = predictions = head_.predict(examples.logits);
  if (examples.decisions.empty())
    examples.decisions = classes = decide(examples.predictions, schema_.targets, decisions);

  MetricSet metrics = head_.metrics();
  for (const auto& function : functions_) metrics.add(function->start(schema_));

  // In batches, because a copy of all the features could be large.
  constexpr std::size_t batch_rows = 1024;
  Matrix gathered(std::min(batch_rows, rows.size()), features.columns);
  for (std::size_t first = 0; first < rows.size(); first += batch_rows) {
    const std::size_t count = std::min(batch_rows, rows.size() - first);
    gather_rows(features, rows.subspan(first, count), gathered);
    Examples batch = examples.slice(first, count);
    batch.features = gathered.view().slice(0, count);
    metrics.update(batch);
  }
  return metrics.result();
}

}  // namespace adanet
