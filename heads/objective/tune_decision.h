#pragma once

#include <cstdint>
#include <functional>

#include "heads/metrics/label_metrics.h"

namespace adanet {

/// `rough` only leans towards the rare classes or away from them, which is all that there is to tune for two. `full`
/// goes on to each class's own offset.
enum class Tuning : std::uint8_t { rough, full };

/// One target's rows.
struct Forecasts {
  /// A column for each class.
  ConstView probabilities;
  std::span<const float> labels;
  /// Empty when every row weighs 1.
  std::span<const float> weights;
};

/// How badly the rows would score if they were predicted as the classes at these positions.
using ClassesJudge = std::function<double(std::span<const float> classes)>;

/// Judges by a formula that is better low. Each row counts partly for its label, and partly for each class by its
/// probability: calibrated probabilities place a threshold more surely than a few labels near it do.
ClassesJudge judge_by_expectation(const Forecasts& forecasts, LabelMetric::Formula as_loss);

/// The decision that the judge likes best. It is `start` unless another is better.
Decision tune_decision(const Forecasts& forecasts, const ClassesJudge& judge, Task task, const Decision& start,
                       Tuning tuning);

/// About how often full tuning asks its judge.
std::size_t trials_to_tune(std::size_t classes);

}  // namespace adanet
