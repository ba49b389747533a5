#include "subnetworks/trees/columns/target_statistics.h"

#include <algorithm>
#include <numeric>

namespace adanet::trees {
namespace {

struct Tally {
  double sum = 0;
  double weight = 0;

  void add(double target, double row_weight) {
    sum += row_weight * target;
    weight += row_weight;
  }
  float mean(double prior) const { return static_cast<float>((sum + prior) / (weight + 1)); }
};

}  // namespace

RowHistory::RowHistory(const Dataset& data, std::span<const Row> training, Random random) : order_(training.size()) {
  for (const Row row : training) {
    const std::uint32_t unit = data.groups.empty() ? row : data.groups[row];
    moments_.push_back(data.times.empty() ? random.fork(unit).bits() : data.times[row]);
    weights_.push_back(data.weights.empty() ? 1 : data.weights[row]);
  }
  if (const double total = std::accumulate(weights_.begin(), weights_.end(), 0.0); total > 0) {
    for (float& weight : weights_) weight = static_cast<float>(weight / total * static_cast<double>(training.size()));
  }
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::stable_sort(order_, {}, [&](Row position) { return moments_[position]; });
}

TargetStatistic RowHistory::statistic(std::span<const std::uint32_t> codes, std::size_t code_count,
                                      std::span<const float> targets) const {
  Tally all;
  for (std::size_t i = 0; i < targets.size(); ++i) all.add(targets[i], weights_[i]);
  const double prior = all.weight > 0 ? all.sum / all.weight : 0;

  std::vector<Tally> by_code(code_count);
  TargetStatistic result{.ordered = std::vector<float>(codes.size())};
  std::size_t tallied = 0;
  const auto tally_next = [&] {
    const Row i = order_[tallied++];
    by_code[codes[i]].add(targets[i], weights_[i]);
  };
  for (const Row i : order_) {
    while (moments_[order_[tallied]] < moments_[i]) tally_next();
    result.ordered[i] = by_code[codes[i]].mean(prior);
  }
  while (tallied < order_.size()) tally_next();
  for (const Tally& tally : by_code) result.table.push_back(tally.mean(prior));
  return result;
}

}  // namespace adanet::trees
