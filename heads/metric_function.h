#pragma once

#include <functional>

#include "adanet/data/schema.h"
#include "heads/metric.h"

#pragma GCC visibility push(default)
namespace adanet {

/// An entry of a spec's `metrics`. It runs for every subnetwork and every ensemble, and its batches have features
/// and predictions as well as labels. Its scores join the head's, and replace any of the same name.
///
///   registry.add<MetricFunction, Profit, ProfitOptions>("profit", "The mean profit of a decision.");
class MetricFunction {
 public:
  static constexpr const char* kind = "metric";

  virtual ~MetricFunction() = default;

  /// An empty accumulator, which the schema outlives. Throws an InputError if the metric does not suit the targets.
  virtual std::unique_ptr<Metric> start(const Schema& schema) const = 0;
};

using MetricFunctions = std::vector<std::shared_ptr<const MetricFunction>>;

/// The weighted mean of a value of each row, which is all that most metrics are.
std::unique_ptr<Metric> mean_over_rows(std::string name, Direction better,
                                       std::function<double(const Examples& batch, std::size_t row)> value);

}  // namespace adanet
#pragma GCC visibility pop
