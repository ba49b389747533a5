#pragma once

// The built-in metrics of predicted classes.

#include <functional>
#include <vector>

#include "adanet/registry/registry.h"
#include "heads/metrics/classes.h"
#include "heads/metrics/target_metric.h"

namespace adanet {

/// The weight of the rows of each class that were predicted as each.
class Confusion {
 public:
  explicit Confusion(std::size_t classes) : classes_(classes), cells_(classes * classes) {}

  std::size_t classes() const { return classes_; }
  /// By their actual class.
  std::span<double> predicted_as(std::size_t predicted) { return {&cells_[predicted * classes_], classes_}; }
  double at(std::size_t actual, std::size_t predicted) const { return cells_[predicted * classes_ + actual]; }

  void merge(const Confusion& other);
  ClassTally tally() const;

 private:
  std::size_t classes_;
  std::vector<double> cells_;
};

/// A metric that follows from the confusion matrix alone, so that it can also be had for expected counts.
class LabelMetric : public TargetMetric {
 public:
  using Formula = std::function<double(const Confusion&)>;

  /// Throws an InputError if the metric's options do not suit the target.
  virtual Formula formula_for(const Target& target) const = 0;
  /// Set if the best decision for calibrated probabilities is one that tuning could not reach.
  virtual std::optional<Decision> known_decision(const Target& /*target*/) const { return std::nullopt; }

 protected:
  LabelMetric(const char* name, Direction better, Suits suits) : TargetMetric(name, suits), better_(better) {}

 private:
  std::unique_ptr<Metric> start_one(const Target& target) const final;

  Direction better_;
};

void register_label_metrics(Registry& registry);

}  // namespace adanet
