#include "adanet/predict/decoder.h"

#include <algorithm>
#include <cmath>

#include "adanet/base/error.h"

namespace adanet {
namespace {

template <class Number>
std::size_t cheapest_class(std::span<const Number> probabilities, std::span<const double> costs) {
  const std::size_t classes = probabilities.size();
  std::size_t chosen = 0;
  double least = HUGE_VAL;
  for (std::size_t k = 0; k < classes; ++k) {
    double expected = 0;
    for (std::size_t actual = 0; actual < classes; ++actual)
      expected += probabilities[actual] * costs[actual * classes + k];
    if (expected < least) chosen = k;
    least = std::min(least, expected);
  }
  return chosen;
}

// In doubles and by products, as the ONNX export has it.
template <class Number>
std::size_t decide_row(std::span<const Number> probabilities, const Decision& decision) {
  if (decision.threshold) return probabilities[1] > *decision.threshold ? 1 : 0;
  if (!decision.costs.empty()) return cheapest_class(probabilities, decision.costs);
  std::size_t chosen = 0;
  double highest = 0;
  for (std::size_t k = 0; k < probabilities.size(); ++k) {
    const double favoured = probabilities[k] * (decision.offsets.empty() ? 1 : std::exp(decision.offsets[k]));
    if (favoured > highest) chosen = k;
    highest = std::max(highest, favoured);
  }
  return chosen;
}

}  // namespace

std::size_t likeliest_class(std::span<const float> scores) {
  return static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
}

Decisions decisions_of(const Schema& schema) {
  Decisions decisions(schema.targets.size());
  std::ranges::transform(schema.targets, decisions.begin(), &Target::decision);
  return decisions;
}

void set_decisions(Schema& schema, const Decisions& decisions) {
  for (std::size_t k = 0; k < schema.targets.size(); ++k) schema.targets[k].decision = decisions.at(k);
}

Matrix decide(ConstView predictions, std::span<const Target> targets, const Decisions& decisions) {
  Matrix classes(predictions.rows, targets.size());
  for (std::size_t k = 0, first = 0; k < targets.size(); first += targets[k++].prediction_width()) {
    const std::size_t count = targets[k].classes.size();
    for (std::size_t row = 0; count > 0 && row < predictions.rows; ++row)
      classes(row, k) = static_cast<float>(decide_row(predictions.row(row).subspan(first, count), decisions[k]));
  }
  return classes;
}

void set_threshold(Schema& schema, double threshold) {
  if (std::ranges::count(schema.targets, Task::binary, &Target::task) == 0) {
    throw InputError("a threshold applies only to a binary target, and this model has none");
  }
  for (Target& target : schema.targets) {
    if (target.task == Task::binary) target.decision = {threshold};
  }
}

Decoder::Decoder(const Schema& schema) : schema_(schema) {
  std::size_t start = 0;
  for (const Target& target : schema.targets) {
    starts_.push_back(start);
    start += target.prediction_width();
  }
}

std::span<const float> Decoder::outputs_of(std::span<const float> row, std::size_t target) const {
  return row.subspan(starts_[target], schema_.targets[target].prediction_width());
}

std::size_t Decoder::class_of(std::span<const float> row, std::size_t target) const {
  return decide_row(outputs_of(row, target), schema_.targets[target].decision);
}

std::size_t Decoder::class_of(std::span<const double> row, std::size_t target) const {
  const Target& own = schema_.targets[target];
  return decide_row(row.subspan(starts_[target], own.classes.size()), own.decision);
}

double Decoder::number_of(std::span<const float> row, std::size_t target) const {
  return schema_.targets[target].number_of(row[starts_[target]]);
}

void Decoder::decode(std::span<const float> row, std::span<double> values) const {
  std::ranges::copy(row, values.begin());
  for (std::size_t k = 0; k < starts_.size(); ++k) {
    if (schema_.targets[k].task == Task::regression) values[starts_[k]] = number_of(row, k);
  }
}

}  // namespace adanet
