#include "heads/metrics/auc.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

namespace adanet {

void RankingMetrics::update(const Examples& batch) {
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    for (std::size_t k = 0; k < batch.logits.columns; ++k) {
      add(batch.logits(row, k), batch.labels(row, k) != 0, batch.weight(row));
    }
  }
}

void RankingMetrics::merge(const Metric& other) {
  const auto& theirs = dynamic_cast<const RankingMetrics&>(other).entries_;
  entries_.insert(entries_.end(), theirs.begin(), theirs.end());
}

Scores RankingMetrics::result() const {
  const auto scores = [](double roc, double precision_recall) {
    return Scores{{"auc", roc, Direction::higher}, {"auc_precision_recall", precision_recall, Direction::higher}};
  };
  if (std::ranges::any_of(entries_, [](const Entry& entry) { return std::isnan(entry.logit); })) {
    return scores(std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::quiet_NaN());
  }
  std::vector<Entry> sorted = entries_;
  std::ranges::sort(sorted, std::greater(), &Entry::logit);

  double positives = 0;
  double negatives = 0;
  double ordered_pairs = 0;
  double precisions = 0;
  for (std::size_t i = 0; i < sorted.size();) {
    double tied_positives = 0;
    double tied_negatives = 0;
    for (const float threshold = sorted[i].logit; i < sorted.size() && sorted[i].logit == threshold; ++i) {
      tied_positives += sorted[i].positive;
      tied_negatives += sorted[i].negative;
    }
    ordered_pairs += tied_negatives * (positives + tied_positives / 2);
    positives += tied_positives;
    negatives += tied_negatives;
    if (tied_positives > 0) precisions += tied_positives * positives / (positives + negatives);
  }
  return scores(ordered_pairs / (positives * negatives), precisions / positives);
}

}  // namespace adanet
