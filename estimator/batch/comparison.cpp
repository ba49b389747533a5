#include "estimator/batch/comparison.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace adanet {
namespace {

using Verdict = MethodResult::Verdict;

constexpr double significance = 0.05;

std::vector<MethodResult> gather_scores(std::span<const SplitScores> runs, const ExperimentTable& table,
                                        const std::string& metric) {
  std::vector<MethodResult> methods;
  std::map<std::pair<std::string, std::size_t>, double> seeds;
  for (const auto& [placement, scores] : runs) {
    const auto score = std::ranges::find(scores, metric, &Score::name);
    if (placement.table != table.name || score == scores.end() || std::isnan(score->value)) continue;
    auto method = std::ranges::find(methods, placement.method, &MethodResult::method);
    if (method == methods.end()) method = methods.insert(method, {placement.method});
    double& mean = method->scores[placement.split];
    mean += (score->value - mean) / ++seeds[{placement.method, placement.split}];
  }
  for (MethodResult& method : methods) {
    std::vector<double> values;
    for (const auto& [split, score] : method.scores) values.push_back(score);
    method.score = estimate_mean(values, table.test_share);
  }
  return methods;
}

void rank_methods(std::vector<MethodResult>& methods, Direction better) {
  std::vector<double> totals(methods.size());
  double splits = 0;
  for (const auto& entry : methods.front().scores) {
    std::vector<double> errors;
    for (const MethodResult& method : methods) {
      const auto found = method.scores.find(entry.first);
      if (found != method.scores.end()) errors.push_back(better == Direction::lower ? found->second : -found->second);
    }
    if (errors.size() < methods.size()) continue;
    std::ranges::transform(totals, ranks_of(errors), totals.begin(), std::plus());
    ++splits;
  }
  for (std::size_t i = 0; i < methods.size(); ++i) methods[i].mean_rank = totals[i] / splits;
}

void compare_with(const MethodResult& baseline, MethodComparison& comparison, double test_share) {
  std::vector<double> p_values;
  for (MethodResult& method : comparison.methods) {
    for (const auto& [split, score] : method.scores) {
      if (&method != &baseline && baseline.scores.contains(split))
        method.differences.push_back(score - baseline.scores.at(split));
    }
    if (!method.differences.empty()) method.difference = estimate_mean(method.differences, test_share);
    p_values.push_back(method.difference ? method.difference->p_value : NAN);
  }
  adjust_for_multiple_tests(p_values);
  for (std::size_t i = 0; i < p_values.size(); ++i) {
    MethodResult& method = comparison.methods[i];
    if (&method == &baseline) method.verdict = Verdict::baseline;
    if (!method.difference || std::isnan(p_values[i])) continue;
    method.difference->p_value = p_values[i];
    const bool is_ahead = (method.difference->mean < 0) == (comparison.better == Direction::lower);
    method.verdict = Verdict::undecided;
    if (p_values[i] < significance) method.verdict = is_ahead ? Verdict::better : Verdict::worse;
  }
}

/// Those of the table's runs that have a better direction, its main one first.
Scores metrics_of(std::span<const SplitScores> runs, const ExperimentTable& table) {
  Scores metrics;
  for (const SplitScores& run : runs) {
    for (const Score& score : run.scores) {
      if (run.placement.table == table.name && score.better != Direction::neither &&
          (table.has_one_loss || !is_a_loss(score.name)) && std::ranges::count(metrics, score.name, &Score::name) == 0)
        metrics.insert(score.name == table.metric ? metrics.begin() : metrics.end(), score);
    }
  }
  return metrics;
}

}  // namespace

std::vector<MethodComparison> compare_methods(std::span<const SplitScores> runs,
                                              std::span<const ExperimentTable> tables, const std::string& baseline) {
  std::vector<MethodComparison> comparisons;
  for (const ExperimentTable& table : tables) {
    for (const Score& metric : metrics_of(runs, table)) {
      MethodComparison comparison{table.name, metric.name, metric.better, metric.name == table.metric,
                                  gather_scores(runs, table, metric.name)};
      if (comparison.methods.empty()) continue;
      rank_methods(comparison.methods, metric.better);
      const auto reference = std::ranges::find(comparison.methods, baseline, &MethodResult::method);
      if (reference != comparison.methods.end()) compare_with(*reference, comparison, table.test_share);
      comparisons.push_back(std::move(comparison));
    }
  }
  return comparisons;
}

std::vector<std::pair<std::string, double>> overall_ranks(std::span<const MethodComparison> comparisons) {
  const auto tables = std::ranges::count_if(comparisons, &MethodComparison::is_main);
  std::map<std::string, std::vector<double>> by_method;
  for (const MethodComparison& comparison : comparisons) {
    for (const MethodResult& result : comparison.methods) {
      if (comparison.is_main && !std::isnan(result.mean_rank)) by_method[result.method].push_back(result.mean_rank);
    }
  }
  std::vector<std::pair<std::string, double>> overall;
  for (const auto& [method, ranks] : by_method) {
    if (tables < 2 || std::ssize(ranks) < tables) return {};
    overall.emplace_back(method, std::accumulate(ranks.begin(), ranks.end(), 0.0) / static_cast<double>(tables));
  }
  std::ranges::stable_sort(overall, {}, [](const auto& entry) { return entry.second; });
  return overall;
}

}  // namespace adanet
