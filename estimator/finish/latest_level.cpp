#include "estimator/finish/latest_level.h"

#include <algorithm>
#include <functional>

#include "adanet/graph/execution/predict.h"
#include "estimator/iteration/assemble.h"

namespace adanet {
namespace {

/// The last stretch that weights were validated on, or the end of a long one. Scored rows are in order of time.
std::vector<Row> latest_rows(const Splits& splits) {
  constexpr std::size_t enough = 1000;
  const std::vector<Row> scored = splits.scored_rows();
  const RowRange stretch = splits.cross_fits.empty() ? splits.validated() : splits.cross_fits.back().validated;
  const auto latest = std::span(scored).last(std::min(stretch.count, enough));
  return {latest.begin(), latest.end()};
}

// Newton's step, cut down by the share of it that chance would explain.
double evident_step(const Matrix& gradient, const Matrix& hessian, std::size_t logit) {
  double slope = 0;
  double variance = 0;
  double curvature = 0;
  for (std::size_t row = 0; row < gradient.rows(); ++row) {
    const double own = gradient(row, logit);
    slope += own;
    variance += own * own;
    curvature += hessian(row, logit);
  }
  if (slope * slope <= variance || curvature <= 0) return 0;
  // A class that the logits all but rule out has next to no curvature.
  return std::clamp(-(slope - variance / slope) / curvature, -1.0, 1.0);
}

std::vector<double> shift_to_latest_level(const Problem& problem, const Graph& graph, NodeId logits) {
  // Classes compete, so whole steps for all of them at once could go twice too far.
  constexpr double damping = 0.5;
  constexpr int steps = 12;
  const std::vector<Row> rows = latest_rows(problem.splits);
  const Labels labels = gather_labels(problem.data, rows);
  Matrix shifted = predict(graph, logits, problem.data.features, rows);
  Matrix gradient(shifted.rows(), shifted.columns());
  Matrix hessian(shifted.rows(), shifted.columns());
  std::vector<double> shift(shifted.columns());
  for (int taken = 0; taken < steps; ++taken) {
    problem.head->total_loss({shifted, labels.values, labels.weights}, {.gradient = gradient, .hessian = hessian});
    for (std::size_t logit = 0; logit < shift.size(); ++logit) {
      const double step = damping * evident_step(gradient, hessian, logit);
      shift[logit] += step;
      for (std::size_t row = 0; row < shifted.rows(); ++row) shifted(row, logit) += static_cast<float>(step);
    }
  }
  return shift;
}

}  // namespace

Model LatestLevel::apply(Model model, const FinishContext& context) const {
  const NodeId logits = model.graph.network(ensemble_network).output(logits_output);
  const std::vector<double> shift = shift_to_latest_level(context.problem, model.graph, logits);
  FrozenEnsemble ensemble = context.state.best.ensemble;
  std::vector<double>& bias = ensemble.mixture.bias;
  bias.resize(shift.size());
  std::ranges::transform(bias, shift, bias.begin(), std::plus());
  return assemble_model(context.problem, ensemble, context.state);
}

}  // namespace adanet
