#include "adanet/explain/quantity.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace adanet {
namespace {

/// Not far beyond these log-odds, the lesser probability meets the end of float32's range.
constexpr double surest_log_odds = 50;

std::size_t logits_of(const Target& target) { return target.task == Task::multiclass ? target.classes.size() : 1; }

double log_odds(std::span<const float> probabilities, std::size_t chosen) {
  double others = 1 - static_cast<double>(probabilities[chosen]);
  // Near 1, a probability has rounded away what the others still hold.
  if (others < 0.5) {
    others = 0;
    for (std::size_t k = 0; k < probabilities.size(); ++k) others += k == chosen ? 0 : probabilities[k];
  }
  constexpr double least = std::numeric_limits<float>::min();
  return std::log(std::max<double>(probabilities[chosen], least) / std::max(others, least));
}

}  // namespace

std::vector<Quantity> all_quantities(const Schema& schema) {
  std::vector<Quantity> all;
  for (std::size_t k = 0; k < schema.targets.size(); ++k) {
    const Target& target = schema.targets[k];
    if (target.task == Task::regression) all.push_back({k});
    for (std::size_t i = target.task == Task::binary ? 1 : 0; i < target.classes.size(); ++i) all.push_back({k, i});
  }
  return all;
}

// The built-in heads lay their logits out in the order of their targets. A plugin's head may do anything.
QuantityReader::QuantityReader(const Decoder& decoder, std::size_t logits, ConstView examples) : decoder_(decoder) {
  std::size_t first = examples.columns - logits;
  for (const Target& target : decoder.schema().targets) {
    first_logits_.push_back(first + logits_of(target) <= examples.columns ? std::optional(first) : std::nullopt);
    first += logits_of(target);
  }
  constexpr double rounding = 1e-3;
  constexpr std::size_t enough_examples = 64;
  for (const Quantity& quantity : all_quantities(decoder.schema())) {
    std::optional<std::size_t>& start = first_logits_[quantity.target];
    for (std::size_t i = 0; i < std::min(examples.rows, enough_examples) && quantity.of_class && start; ++i) {
      const std::span<const float> row = examples.row(i);
      if (std::abs(value(quantity, row) - from_logits(quantity, row)) > rounding) start.reset();
    }
  }
}

Quantity QuantityReader::settled(Quantity quantity, std::span<const float> outputs) const {
  if (!quantity.of_class && decoder_.schema().targets[quantity.target].task != Task::regression)
    quantity.of_class = decoder_.class_of(outputs, quantity.target);
  return quantity;
}

double QuantityReader::value(const Quantity& quantity, std::span<const float> outputs) const {
  if (!quantity.of_class) return decoder_.number_of(outputs, quantity.target);
  const double odds = log_odds(decoder_.outputs_of(outputs, quantity.target), *quantity.of_class);
  return std::abs(odds) > surest_log_odds && first_logits_[quantity.target] ? from_logits(quantity, outputs) : odds;
}

double QuantityReader::from_logits(const Quantity& quantity, std::span<const float> outputs) const {
  const std::size_t chosen = quantity.of_class.value_or(0);
  const std::span<const float> logits = outputs.subspan(first_logits_[quantity.target].value_or(0),
                                                        logits_of(decoder_.schema().targets[quantity.target]));
  if (logits.size() == 1) return chosen == 1 ? logits[0] : -logits[0];
  double highest = std::numeric_limits<double>::lowest();
  for (std::size_t k = 0; k < logits.size(); ++k)
    highest = k == chosen ? highest : std::max<double>(highest, logits[k]);
  double others = 0;
  for (std::size_t k = 0; k < logits.size(); ++k) others += k == chosen ? 0 : std::exp(logits[k] - highest);
  return logits[chosen] - highest - std::log(others);
}

}  // namespace adanet
