#include "estimator/report/findings/thresholds.h"

#include <algorithm>

#include "heads/metrics/classes.h"
#include "heads/objective/objective.h"

namespace adanet::reporting {
namespace {

constexpr int steps = 40;

// Up to where next to no row is left, so that a rare class's thresholds are spread over the chart.
double highest_to_show(std::vector<float> probabilities, const Decision& own) {
  const auto nearly_highest = probabilities.begin() + std::ssize(probabilities) * 995 / 1000;
  std::ranges::nth_element(probabilities, nearly_highest);
  const double highest = std::max<double>(*nearly_highest, 1.5 * own.threshold.value_or(0.5));
  return highest > 0.5 ? 1 : highest;
}

}  // namespace

std::vector<Curve> scores_by_threshold(const Problem& problem, std::size_t target, Examples examples,
                                       const Decision& own) {
  const Decoder decoder(problem.schema);
  std::vector<float> probabilities(examples.rows());
  for (std::size_t row = 0; row < examples.rows(); ++row)
    probabilities[row] = decoder.outputs_of(examples.predictions.row(row), target)[1];
  const Objective* const objective =
      problem.objective && problem.objective->reads_decision_of(target) ? problem.objective.get() : nullptr;
  std::vector<Curve> curves = objective != nullptr ? std::vector<Curve>{{objective->name()}}
                                                   : std::vector<Curve>{{"f1"}, {"precision"}, {"recall"}};
  Matrix classes(examples.decisions);
  examples.decisions = classes;
  const double highest = highest_to_show(probabilities, own);
  for (int step = 0; step <= steps; ++step) {
    const double threshold = highest * step / steps;
    ClassTally tally(2);
    for (std::size_t row = 0; row < examples.rows(); ++row) {
      const std::size_t predicted = probabilities[row] > threshold ? 1 : 0;
      classes(row, target) = static_cast<float>(predicted);
      tally.add(static_cast<std::size_t>(examples.labels(row, target)), predicted, examples.weight(row));
    }
    if (objective != nullptr) {
      curves[0].points.add(threshold, objective->score(examples).value);
      continue;
    }
    curves[0].points.add(threshold, tally.f1(1));
    if (tally.recall(1) > 0) curves[1].points.add(threshold, tally.precision(1));
    curves[2].points.add(threshold, tally.recall(1));
  }
  return curves;
}

}  // namespace adanet::reporting
