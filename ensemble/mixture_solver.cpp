#include "ensemble/mixture_solver.h"

#include <algorithm>
#include <cmath>

#include "ensemble/lasso.h"

namespace adanet {
namespace {

/// Float32 losses cannot show a smaller fall, as a share of the objective.
constexpr double resolution = 2e-7;

/// Coefficients with the smooth part's gradient and the whole objective there.
struct Point {
  Coefficients coefficients;
  std::vector<double> gradient;
  double objective = 0;
};

Point evaluate(const MixingLoss& loss, const WeightPenalty& penalty, Coefficients coefficients) {
  auto [objective, gradient] = loss.slope(coefficients);
  for (std::size_t j = 0; j < coefficients.weights.size(); ++j) {
    const double weight = coefficients.weights[j];
    objective += penalty.l1[j] * std::abs(weight) + penalty.ridge * weight * weight / 2;
    gradient[j] += penalty.ridge * weight;
  }
  for (std::size_t k = 0; k < coefficients.bias.size(); ++k) {
    objective += penalty.bias_ridge * coefficients.bias[k] * coefficients.bias[k] / 2;
    gradient[coefficients.weights.size() + k] += penalty.bias_ridge * coefficients.bias[k];
  }
  return {std::move(coefficients), std::move(gradient), objective};
}

// Most members of a large library sit at zero with no reason to leave it, and need no row of the Hessian.
std::vector<std::size_t> movable_terms(const Point& point, const WeightPenalty& penalty) {
  std::vector<std::size_t> terms;
  for (std::size_t j = 0; j < point.coefficients.weights.size(); ++j) {
    const double pull = penalty.nonnegative ? -point.gradient[j] : std::abs(point.gradient[j]);
    if (point.coefficients.weights[j] != 0 || pull > penalty.l1[j]) terms.push_back(j);
  }
  return terms;
}

struct Proposal {
  Coefficients coefficients;
  /// By how much the objective would fall if the smooth part were linear.
  double promise = 0;
};

// The minimum of the objective with the loss replaced by its quadratic model.
Proposal newton_proposal(const MixingLoss& loss, const WeightPenalty& penalty, const Point& point) {
  const std::vector<std::size_t> terms = movable_terms(point, penalty);
  Proposal proposal{point.coefficients};
  Lasso lasso{.quadratic = loss.hessian(point.coefficients, terms)};
  std::vector<double*> variables;
  std::vector<double> gradient;
  const auto add = [&](double& variable, double slope, double l1, bool nonnegative) {
    variables.push_back(&variable);
    gradient.push_back(slope);
    lasso.penalties.push_back(l1);
    lasso.nonnegative.push_back(nonnegative);
  };
  auto& [weights, bias] = proposal.coefficients;
  for (const std::size_t j : terms) add(weights[j], point.gradient[j], penalty.l1[j], penalty.nonnegative);
  for (std::size_t k = 0; k < bias.size(); ++k) add(bias[k], point.gradient[weights.size() + k], 0, false);

  const std::size_t size = variables.size();
  std::vector<double> current(size);
  std::ranges::transform(variables, current.begin(), [](const double* variable) { return *variable; });
  lasso.linear = gradient;
  for (std::size_t i = 0; i < size; ++i) {
    // The damping covers float32 rounding, equal members, and the shift of all logits that a softmax cannot see.
    double& diagonal = lasso.quadratic[i * size + i];
    diagonal = std::max(diagonal, 0.0) * (1 + 1e-5) + 1e-10 + (i < terms.size() ? penalty.ridge : penalty.bias_ridge);
    for (std::size_t j = 0; j < size; ++j) lasso.linear[i] -= lasso.quadratic[i * size + j] * current[j];
  }

  const std::vector<double> best = solve(lasso, current);
  for (std::size_t i = 0; i < size; ++i) {
    *variables[i] = best[i];
    proposal.promise +=
        gradient[i] * (current[i] - best[i]) + lasso.penalties[i] * (std::abs(current[i]) - std::abs(best[i]));
  }
  return proposal;
}

Coefficients between(Coefficients from, const Coefficients& to, double step) {
  const auto blend = [step](double a, double b) { return std::lerp(a, b, step); };
  std::ranges::transform(from.weights, to.weights, from.weights.begin(), blend);
  std::ranges::transform(from.bias, to.bias, from.bias.begin(), blend);
  return from;
}

// One Newton step, shortened until it pays. False once there is nothing more to gain.
bool improve(const MixingLoss& loss, const WeightPenalty& penalty, Point& point) {
  const Proposal proposal = newton_proposal(loss, penalty, point);
  const double negligible = resolution * std::abs(point.objective) + 1e-9;
  if (!std::isfinite(proposal.promise)) return false;
  for (double step = 1;; step /= 4) {
    Point next = evaluate(loss, penalty, between(point.coefficients, proposal.coefficients, step));
    const bool is_last = step * proposal.promise <= negligible;
    const bool pays = next.objective <= point.objective + (is_last ? negligible : -0.01 * step * proposal.promise);
    if (pays) point = std::move(next);
    if (pays || is_last) return !is_last;
  }
}

}  // namespace

Solution solve_block(const MixingLoss& loss, const WeightPenalty& penalty, Coefficients start, int most_steps,
                     Deadline deadline) {
  if (loss.effective_rows() == 0) return {std::move(start)};
  Point point = evaluate(loss, penalty, std::move(start));
  const double first_objective = point.objective;
  for (int taken = 0; taken < most_steps; ++taken) {
    if (deadline.interrupted()) throw Interrupted();
    if (!improve(loss, penalty, point) || deadline.passed()) break;
  }
  return {std::move(point.coefficients), point.objective, first_objective - point.objective};
}

}  // namespace adanet
