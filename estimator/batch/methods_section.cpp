#include "estimator/batch/methods_section.h"

#include "adanet/options/declare.h"
#include "estimator/report/html/blocks.h"
#include "estimator/report/html/strips.h"

namespace adanet {
namespace {

using namespace reporting;

Html with_interval(const Estimate& estimate) {
  return Html::of("{}<br><small>{} to {}</small>", number(estimate.mean), number(estimate.low), number(estimate.high));
}

Html methods_table(const MethodComparison& comparison) {
  Grid grid({{"Method"},
             numeric("Splits"),
             numeric(name(comparison.metric)),
             numeric("Mean rank"),
             numeric("Difference"),
             numeric("p"),
             {"Verdict"}});
  for (const MethodResult& result : comparison.methods) {
    const auto& difference = result.difference;
    grid.add({name(result.method), std::to_string(result.scores.size()), with_interval(result.score),
              number(result.mean_rank), difference ? with_interval(*difference) : Html(),
              difference ? Html(number(difference->p_value)) : Html(), name_of(result.verdict)},
             result.verdict == MethodResult::Verdict::baseline);
  }
  return grid.html(30, comparison.methods.size(), "method");
}

Html methods_figures(const MethodComparison& comparison) {
  constexpr std::size_t most_strips = 40;
  std::vector<Strip> scores;
  std::vector<Strip> differences;
  const auto strip_of = [](const std::string& method, const Estimate& estimate, std::vector<double> values) {
    return Strip{method, estimate.mean, estimate.high - estimate.mean, std::move(values)};
  };
  for (const MethodResult& result : at_most(comparison.methods, most_strips)) {
    Strip& strip = scores.emplace_back(strip_of(result.method, result.score, {}));
    for (const auto& [split, score] : result.scores) strip.values.push_back(score);
    if (result.difference) differences.push_back(strip_of(result.method, *result.difference, result.differences));
  }
  Html figures = figure(Html::of("{} on test rows", name(comparison.metric)), draw(scores));
  if (!differences.empty()) figures += figure("Less the baseline's, on the same split", draw(differences));
  return side_by_side(figures, 2);
}

Html overall_table(std::span<const MethodComparison> comparisons) {
  const auto ranks = overall_ranks(comparisons);
  if (ranks.empty()) return {};
  Grid grid({{"Method"}, numeric("Mean rank over all tables")});
  for (const auto& [method, rank] : ranks) grid.add({name(method), number(rank)});
  return grid.html(30, ranks.size(), "method");
}

}  // namespace

Html methods_section(std::span<const MethodComparison> comparisons) {
  if (comparisons.empty()) return {};
  Html section = note(
      "Scores on rows that the searches never saw, with 95% intervals that allow for the overlap between folds. A "
      "verdict needs p under 0.05, after allowing for the number of methods. In the figures, each dot is a split, the "
      "tick their mean and the band its interval.");
  section += overall_table(comparisons);
  for (const MethodComparison& comparison : comparisons) {
    if (!comparison.is_main) continue;
    section += Html::of("<h3>{}: {} {} is better</h3>", name(comparison.table),
                        comparison.better == Direction::lower ? "lower" : "higher", name(comparison.metric));
    section += methods_table(comparison) + methods_figures(comparison);
  }
  return section;
}

}  // namespace adanet
