#pragma once

#include "heads/metric_function.h"

namespace adanet {

/// A built-in metric of one target, from its labels, predictions and decisions. With several targets, each that it
/// suits gets a score, and the plain name is their mean.
class TargetMetric : public MetricFunction {
 public:
  std::unique_ptr<Metric> start(const Schema& schema) const final;

 protected:
  enum class Suits : std::uint8_t { classes, two_classes, numbers };

  TargetMetric(const char* name, Suits suits) : name_(name), suits_(suits) {}

  const char* name() const { return name_; }
  virtual std::unique_ptr<Metric> start_one(const Target& target) const = 0;
  /// Of several targets that it could score, whether its options are about this one.
  virtual bool is_meant_for(const Target& /*target*/) const { return true; }
  /// False if a head gives the plain name another meaning.
  virtual bool has_mean() const { return true; }

 private:
  bool suits(const Target& target) const;

  const char* name_;
  Suits suits_;
};

}  // namespace adanet
