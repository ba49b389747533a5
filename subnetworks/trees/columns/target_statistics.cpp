#include "subnetworks/trees/columns/target_statistics.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace adanet::trees {
namespace {

struct Tally {
  double sum = 0;
  double weight = 0;
  std::size_t moments = 0;
  std::uint64_t last_moment = 0;

  /// The rows of one moment must come together.
  void add(double target, double row_weight, std::uint64_t moment) {
    if (row_weight == 0) return;
    sum += row_weight * target;
    weight += row_weight;
    if (moments == 0 || moment != last_moment) ++moments;
    last_moment = moment;
  }
  Tally without(const Tally& part) const { return {sum - part.sum, weight - part.weight, moments - part.moments}; }
  float mean(double prior, Smoothing smoothing) const {
    if (moments < smoothing.fewest_moments) return static_cast<float>(prior);
    return static_cast<float>((sum + smoothing.prior_rows * prior) / (weight + smoothing.prior_rows));
  }
};

}  // namespace

std::size_t statistic_count(const Schema& schema) {
  std::size_t count = 0;
  for (const Target& target : schema.targets) count += target.task == Task::multiclass ? target.classes.size() : 1;
  return std::min(count, most_statistics);
}

std::vector<std::vector<float>> statistic_targets(const Problem& problem, std::span<const Row> training) {
  std::vector<std::vector<float>> targets;
  for (std::size_t k = 0; k < problem.schema.targets.size() && targets.size() < most_statistics; ++k) {
    std::vector<float> labels(training.size());
    std::ranges::transform(training, labels.begin(), [&](Row row) { return problem.data.labels(row, k); });
    const Target& target = problem.schema.targets[k];
    if (target.task != Task::multiclass) {
      targets.push_back(std::move(labels));
      continue;
    }
    std::vector<std::size_t> counts(target.classes.size());
    for (const float label : labels) ++counts[static_cast<std::size_t>(label)];
    std::vector<std::size_t> commonest(counts.size());
    std::iota(commonest.begin(), commonest.end(), 0);
    std::ranges::stable_sort(commonest, std::greater(), [&](std::size_t label) { return counts[label]; });
    commonest.resize(std::min(commonest.size(), most_statistics - targets.size()));
    for (const std::size_t chosen : commonest) {
      for (float& label : targets.emplace_back(labels)) label = static_cast<std::size_t>(label) == chosen ? 1 : 0;
    }
  }
  return targets;
}

RowHistory::RowHistory(const Dataset& data, std::span<const Row> training, Random random, std::size_t known_first)
    : follows_time_(!data.times.empty()), order_(training.size()) {
  for (const Row row : training) {
    const std::uint32_t unit = data.groups.empty() ? row : data.groups[row];
    moments_.push_back(data.times.empty() ? random.fork(unit).bits() : data.times[row]);
    weights_.push_back(data.weights.empty() ? 1 : data.weights[row]);
  }
  if (const double total = std::accumulate(weights_.begin(), weights_.end(), 0.0); total > 0) {
    for (float& weight : weights_) weight = static_cast<float>(weight / total * static_cast<double>(training.size()));
  }
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::fill(std::span(moments_).last(known_first), 0);
  std::ranges::rotate(order_, order_.end() - static_cast<std::ptrdiff_t>(known_first));
  std::ranges::stable_sort(std::span(order_).subspan(known_first), {},
                           [&](Row position) { return moments_[position]; });
}

double RowHistory::mean_of(std::span<const float> targets) const {
  double sum = 0;
  double weight = 0;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    sum += double{weights_[i]} * targets[i];
    weight += weights_[i];
  }
  return weight > 0 ? sum / weight : 0;
}

TargetStatistic RowHistory::statistic(std::span<const std::uint32_t> codes, std::size_t code_count,
                                      std::span<const float> targets, Smoothing smoothing) const {
  const double prior = mean_of(targets);
  std::vector<Tally> by_code(code_count);
  TargetStatistic result{.of_rows = std::vector<float>(codes.size())};
  std::size_t tallied = 0;
  const auto tally_next = [&] {
    const Row i = order_[tallied++];
    by_code[codes[i]].add(targets[i], weights_[i], moments_[i]);
  };
  for (const Row i : order_) {
    while (moments_[order_[tallied]] < moments_[i]) tally_next();
    result.of_rows[i] = by_code[codes[i]].mean(prior, smoothing);
  }
  while (tallied < order_.size()) tally_next();
  for (const Tally& tally : by_code) result.table.push_back(tally.mean(prior, smoothing));
  return result;
}

TargetStatistic RowHistory::cross_fitted(std::span<const std::uint32_t> codes, std::size_t code_count,
                                         std::span<const float> targets, Smoothing smoothing) const {
  if (follows_time_) return statistic(codes, code_count, targets, smoothing);
  constexpr std::size_t parts = 10;
  const double prior = mean_of(targets);
  std::vector<Tally> in_all(code_count);
  for (const Row i : order_) in_all[codes[i]].add(targets[i], weights_[i], moments_[i]);

  TargetStatistic result{.of_rows = std::vector<float>(codes.size())};
  std::vector<Tally> in_part(code_count);
  for (std::span<const Row> rest = order_; !rest.empty();) {
    std::size_t size = std::min(rest.size(), order_.size() / parts + 1);
    while (size < rest.size() && moments_[rest[size]] == moments_[rest[size - 1]]) ++size;
    const std::span<const Row> part = rest.first(size);
    for (const Row i : part) in_part[codes[i]].add(targets[i], weights_[i], moments_[i]);
    for (const Row i : part) result.of_rows[i] = in_all[codes[i]].without(in_part[codes[i]]).mean(prior, smoothing);
    for (const Row i : part) in_part[codes[i]] = {};
    rest = rest.subspan(size);
  }
  for (const Tally& tally : in_all) result.table.push_back(tally.mean(prior, smoothing));
  return result;
}

}  // namespace adanet::trees
