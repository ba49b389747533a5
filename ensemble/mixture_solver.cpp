#include "ensemble/mixture_solver.h"

#include <algorithm>
#include <cmath>

#include "ensemble/lasso.h"

namespace adanet {
namespace {

constexpr int most_steps = 60;
/// Float32 losses cannot show a smaller fall, as a share of the objective.
constexpr double resolution = 2e-7;

/// A mixture with the smooth part's gradient and the whole objective there.
struct Point {
  Mixture mixture;
  std::vector<double> gradient;
  double objective = 0;
};

Point evaluate(const MixingLoss& loss, const WeightPenalty& penalty, Mixture mixture) {
  auto [objective, gradient] = loss.slope(mixture);
  for (std::size_t j = 0; j < mixture.weights.size(); ++j) {
    const double weight = mixture.weights[j];
    objective += penalty.l1[j] * std::abs(weight) + penalty.ridge * weight * weight / 2;
    gradient[j] += penalty.ridge * weight;
  }
  return {std::move(mixture), std::move(gradient), objective};
}

// Most members of a large library sit at zero with no reason to leave it, and need no row of the Hessian.
std::vector<std::size_t> movable_members(const Point& point, const WeightPenalty& penalty) {
  std::vector<std::size_t> members;
  for (std::size_t j = 0; j < point.mixture.weights.size(); ++j) {
    const double pull = penalty.nonnegative ? -point.gradient[j] : std::abs(point.gradient[j]);
    if (point.mixture.weights[j] != 0 || pull > penalty.l1[j]) members.push_back(j);
  }
  return members;
}

struct Proposal {
  Mixture mixture;
  /// By how much the objective would fall if the smooth part were linear.
  double promise = 0;
};

// The minimum of the objective with the loss replaced by its quadratic model.
Proposal newton_proposal(const MixingLoss& loss, const WeightPenalty& penalty, const Point& point) {
  const std::vector<std::size_t> members = movable_members(point, penalty);
  Proposal proposal{point.mixture};
  Lasso lasso{.quadratic = loss.hessian(point.mixture, members)};
  std::vector<double*> variables;
  std::vector<double> gradient;
  const auto add = [&](double& variable, double slope, double l1, bool nonnegative) {
    variables.push_back(&variable);
    gradient.push_back(slope);
    lasso.penalties.push_back(l1);
    lasso.nonnegative.push_back(nonnegative);
  };
  auto& [weights, bias] = proposal.mixture;
  for (const std::size_t j : members) add(weights[j], point.gradient[j], penalty.l1[j], penalty.nonnegative);
  for (std::size_t k = 0; k < bias.size(); ++k) add(bias[k], point.gradient[weights.size() + k], 0, false);

  const std::size_t size = variables.size();
  std::vector<double> current(size);
  std::ranges::transform(variables, current.begin(), [](const double* variable) { return *variable; });
  lasso.linear = gradient;
  for (std::size_t i = 0; i < size; ++i) {
    // The damping covers float32 rounding, equal members, and the shift of all logits that a softmax cannot see.
    double& diagonal = lasso.quadratic[i * size + i];
    diagonal = std::max(diagonal, 0.0) * (1 + 1e-5) + 1e-10 + (i < members.size() ? penalty.ridge : 0);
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

Mixture between(Mixture from, const Mixture& to, double step) {
  const auto blend = [step](double a, double b) { return std::lerp(a, b, step); };
  std::ranges::transform(from.weights, to.weights, from.weights.begin(), blend);
  std::ranges::transform(from.bias, to.bias, from.bias.begin(), blend);
  return from;
}

}  // namespace

Mixture solve_mixture(const MixingLoss& loss, const WeightPenalty& penalty, Mixture start) {
  if (loss.effective_rows() == 0) return start;
  Point point = evaluate(loss, penalty, std::move(start));
  for (int taken = 0; taken < most_steps; ++taken) {
    const Proposal proposal = newton_proposal(loss, penalty, point);
    const double negligible = resolution * point.objective + 1e-9;
    if (!std::isfinite(proposal.promise)) break;
    for (double step = 1;; step /= 4) {
      Point next = evaluate(loss, penalty, between(point.mixture, proposal.mixture, step));
      if (step * proposal.promise <= negligible) {
        return next.objective <= point.objective + negligible ? next.mixture : point.mixture;
      }
      if (next.objective <= point.objective - 0.01 * step * proposal.promise) {
        point = std::move(next);
        break;
      }
    }
  }
  return point.mixture;
}

}  // namespace adanet
