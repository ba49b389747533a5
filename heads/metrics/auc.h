#pragma once

#include <vector>

#include "heads/metric.h"

namespace adanet {

/// The exact areas under the ROC and precision-recall curves, `auc` and `auc_precision_recall`. It keeps every score.
class RankingMetrics final : public Metric {
 public:
  void add(float rank, bool positive, float weight) {
    entries_.push_back({rank, positive ? weight : 0, positive ? 0 : weight});
  }

  /// Pools all the columns.
  void update(const Examples& batch) override;
  void merge(const Metric& other) override;
  Scores result() const override;

 private:
  struct Entry {
    float logit = 0;
    float positive = 0;
    float negative = 0;
  };

  std::vector<Entry> entries_;
};

}  // namespace adanet
