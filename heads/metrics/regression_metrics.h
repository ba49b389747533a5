#pragma once

#include <functional>

#include "heads/head.h"

namespace adanet {

/// `rmse`, `mae`, `r2` and the means, in the targets' own units. With several targets each has its own, suffixed
/// `/<target>`; the plain `r2` is then the mean of theirs, and the others are pooled.
class RegressionMetrics final : public Metric {
 public:
  /// Gives a batch's predictions, row after row, each as a label less its target's mean.
  using Predict = std::function<std::vector<double>(ConstView logits)>;

  /// The targets must outlive it.
  RegressionMetrics(std::span<const Target> targets, Predict predict)
      : targets_(targets), predict_(std::move(predict)), sums_(targets.size()) {}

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
  Predict predict_;
  std::vector<Sums> sums_;
  double weight_ = 0;
};

}  // namespace adanet
