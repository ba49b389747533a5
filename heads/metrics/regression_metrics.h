#pragma once

#include <algorithm>

#include "heads/head.h"

namespace adanet {

/// The logit behind the prediction: no lower than that of the target's floor.
inline float floored(float logit, const Target& target) {
  return target.floor ? std::max(logit, static_cast<float>((*target.floor - target.mean) / target.scale)) : logit;
}

/// `rmse`, `mae`, `r2` and the means, in the targets' own units. With several targets each has its own, suffixed
/// `/<target>`; the plain `r2` is then the mean of theirs, and the others are pooled.
class RegressionMetrics final : public Metric {
 public:
  /// The targets must outlive it.
  RegressionMetrics(std::span<const Target> targets, Link link)
      : targets_(targets), link_(link), sums_(targets.size()) {}

  void update(const Examples& batch) override;
  void merge(const Metric& other) override;
  Scores result() const override;

 private:
  /// Weighted, and taken about the training mean, which keeps the variance accurate.
  struct Sums {
    double labels = 0;
    double squared_labels = 0;
    double errors = 0;
    double absolute_errors = 0;
    double squared_errors = 0;
  };

  Scores scores_of(std::size_t first, std::size_t count, const std::string& suffix) const;

  std::span<const Target> targets_;
  Link link_;
  std::vector<Sums> sums_;
  double weight_ = 0;
};

}  // namespace adanet
