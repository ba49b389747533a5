#include "ensemble/lasso.h"

#include <algorithm>
#include <cmath>

#include "adanet/linalg/linear_algebra.h"

namespace adanet {
namespace {

bool has_kink(const Lasso& problem, std::size_t i) { return problem.penalties[i] > 0 || problem.nonnegative[i]; }

// One sweep of coordinate descent, which lets variables enter and leave. Returns about how much the objective fell.
double sweep(const Lasso& problem, std::vector<double>& x) {
  const std::size_t size = x.size();
  double fall = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const double curvature = problem.quadratic[i * size + i];
    double pull = -problem.linear[i];
    for (std::size_t j = 0; j < size; ++j) pull -= j == i ? 0 : problem.quadratic[i * size + j] * x[j];
    const bool stays_at_zero = std::abs(pull) <= problem.penalties[i] || (pull < 0 && problem.nonnegative[i]);
    const double best = stays_at_zero ? 0 : (pull - std::copysign(problem.penalties[i], pull)) / curvature;
    fall += curvature * (best - x[i]) * (best - x[i]) / 2;
    x[i] = best;
  }
  return fall;
}

// Members' outputs are nearly collinear, and there coordinate descent alone crawls. So this heads straight for the
// minimum over the variables that are in, with their signs held. False if one of them reached zero on the way.
bool move_to_face_minimum(const Lasso& problem, std::vector<double>& x) {
  std::vector<std::size_t> face;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (x[i] != 0 || !has_kink(problem, i)) face.push_back(i);
  }
  if (face.empty()) return true;
  std::vector<double> matrix;
  std::vector<double> target;
  for (const std::size_t i : face) {
    for (const std::size_t j : face) matrix.push_back(problem.quadratic[i * x.size() + j]);
    target.push_back(-problem.linear[i] - std::copysign(problem.penalties[i], x[i]));
  }
  if (!solve_positive_definite(matrix, target)) return true;

  double step = 1;
  std::size_t blocked = x.size();
  for (std::size_t k = 0; k < face.size(); ++k) {
    const std::size_t i = face[k];
    if (has_kink(problem, i) && target[k] * x[i] < 0 && x[i] / (x[i] - target[k]) < step) {
      step = x[i] / (x[i] - target[k]);
      blocked = i;
    }
  }
  for (std::size_t k = 0; k < face.size(); ++k)
    x[face[k]] = face[k] == blocked ? 0 : std::lerp(x[face[k]], target[k], step);
  return blocked == x.size();
}

}  // namespace

std::vector<double> solve(const Lasso& problem, std::vector<double> x) {
  constexpr int most_rounds = 200;
  sweep(problem, x);
  for (int round = 0; round < most_rounds; ++round) {
    while (!move_to_face_minimum(problem, x)) {
    }
    if (sweep(problem, x) < 1e-16) break;
  }
  return x;
}

}  // namespace adanet
