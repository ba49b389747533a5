#include "heads/tasks/class_weighted.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "adanet/data/limits.h"
#include "heads/metrics/classes.h"
#include "heads/metrics/columns.h"

namespace adanet {

static_assert(most_classes <= block_values, "a block must hold a whole row");

std::vector<float> weigh_classes(const ClassWeights& wanted, const Target& target, const Labels& rows) {
  const std::vector<float> log_shares = log_class_shares(rows.values, rows.weights, target.classes.size());
  std::vector<double> weights(log_shares.size(), 1);
  if (wanted.is_balanced) std::ranges::transform(log_shares, weights.begin(), [](float own) { return std::exp(-own); });
  const ClassFinder position_of(target, "head.class_weights");
  for (const auto& [name, weight] : wanted.by_name) weights[position_of(name)] = weight;

  const double mean =
      std::transform_reduce(weights.begin(), weights.end(), log_shares.begin(), 0.0, std::plus(),
                            [](double weight, float log_share) { return weight * std::exp(log_share); });
  // Any smaller would round to nothing beside the others.
  constexpr double least = 1e-12;
  std::vector<float> scaled(weights.size());
  std::ranges::transform(weights, scaled.begin(),
                         [&](double weight) { return static_cast<float>(std::max(weight / mean, least)); });
  return scaled;
}

Decision decision_under(std::span<const float> class_weights, Task task) {
  if (task == Task::binary) return {.threshold = class_weights[0] / (double{class_weights[0]} + class_weights[1])};
  Decision decision;
  for (const float weight : class_weights) decision.offsets.push_back(std::log(weight));
  return decision;
}

ClassWeightedHead::ClassWeightedHead(std::shared_ptr<const Head> plain, std::vector<float> class_weights)
    : plain_(std::move(plain)), class_weights_(std::move(class_weights)) {
  for (const float weight : class_weights_) tilts_.push_back(std::log(weight));
  if (logits_dimension() == 1) tilts_ = {tilts_[1] - tilts_[0]};
}

double ClassWeightedHead::total_loss(const Examples& examples, const Derivatives& derivatives) const {
  std::array<float, block_values> logits;  // these are written before they are read
  std::array<float, block_values> weights;
  const std::size_t block = block_values / tilts_.size();
  double total = 0;
  for (std::size_t first = 0; first < examples.rows(); first += block) {
    const Examples part = examples.slice(first, std::min(block, examples.rows() - first));
    const View tilted{logits.data(), part.rows(), tilts_.size()};
    for (std::size_t row = 0; row < part.rows(); ++row) {
      std::ranges::transform(part.logits.row(row), tilts_, tilted.row(row).begin(), std::plus());
      weights[row] = part.weight(row) * class_weights_[static_cast<std::size_t>(part.labels(row, 0))];
    }
    total += plain_->total_loss({tilted, part.labels, std::span(weights).first(part.rows())},
                                derivatives.slice(first, part.rows()));
  }
  return total;
}

}  // namespace adanet
