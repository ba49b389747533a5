#include "subnetworks/bases/curvature.h"

#include <algorithm>
#include <utility>

#include "adanet/kernels/arithmetic.h"
#include "adanet/kernels/elementwise.h"
#include "adanet/linalg/linear_algebra.h"

namespace adanet {

Curvature::Curvature(const Design& design, ConstView hessians, std::span<const float> stiffness, Deadline deadline)
    : design_(design),
      hessians_(hessians),
      stiffness_(stiffness),
      deadline_(deadline),
      sparse_diagonal_(design.sparse_curvature(hessians)) {
  constexpr double rounding = 1e-5;  // of the float32 sums, which could otherwise seem not positive definite
  const std::size_t size = design.dense_columns();
  for (std::size_t logit = 0; logit < hessians.columns; ++logit) {
    deadline.throw_if_passed();
    std::vector<double>& block = dense_inverses_.emplace_back(design.dense_curvature(hessians, logit));
    for (std::size_t i = 0; i < size; ++i)
      block[i * (size + 1)] += rounding * (block[i * (size + 1)] + 1) + stiffness[i];
    if (!invert_positive_definite(block, size)) std::ranges::fill(block, 0);
  }
}

Matrix Curvature::rows_times(ConstView values) const {
  Matrix logits = design_.times(values);
  kernels::combine(kernels::Arithmetic::multiply, logits, hessians_, logits);
  return design_.transposed_times(logits);
}

Matrix Curvature::precondition(const Matrix& values) const {
  const std::size_t size = design_.dense_columns();
  Matrix result(values.rows(), values.columns());
  for (std::size_t logit = 0; logit < values.columns(); ++logit) {
    for (std::size_t i = 0; i < size; ++i) {
      double sum = 0;
      for (std::size_t j = 0; j < size; ++j) sum += dense_inverses_[logit][i * size + j] * values(j, logit);
      result(i, logit) = static_cast<float>(sum);
    }
    for (std::size_t i = size; i < values.rows(); ++i)
      result(i, logit) = values(i, logit) / (sparse_diagonal_(i, logit) + stiffness_[i]);
  }
  return result;
}

Matrix Curvature::solve(const Matrix& values) const {
  constexpr int most_steps = 30;
  constexpr double enough = 1e-3;  // of the first error, which is a square
  Matrix direction = precondition(values);
  if (design_.columns() == design_.dense_columns()) return direction;
  Matrix solution(values.rows(), values.columns());
  Matrix residual = values;
  const double first_error = kernels::dot(residual.flat(), direction.flat());
  double error = first_error;
  for (int step = 0; step < most_steps && error > enough * first_error && !deadline_.passed(); ++step) {
    Matrix bent = rows_times(direction);
    for (std::size_t i = 0; i < bent.rows(); ++i) {
      for (std::size_t k = 0; k < bent.columns(); ++k) bent(i, k) += stiffness_[i] * direction(i, k);
    }
    const auto length = static_cast<float>(error / kernels::dot(direction.flat(), bent.flat()));
    kernels::add_scaled(length, direction.flat(), solution.flat());
    kernels::add_scaled(-length, bent.flat(), residual.flat());
    Matrix next = precondition(residual);
    const double earlier = std::exchange(error, kernels::dot(residual.flat(), next.flat()));
    kernels::add_scaled(static_cast<float>(error / earlier), direction.flat(), next.flat());
    direction = std::move(next);
  }
  return solution;
}

std::vector<double> Curvature::determined() const {
  const std::size_t size = design_.dense_columns();
  std::vector<double> counts(design_.columns());
  for (const std::vector<double>& inverse : dense_inverses_) {
    for (std::size_t i = 0; i < size; ++i) counts[i] += std::max(1 - stiffness_[i] * inverse[i * (size + 1)], 0.0);
  }
  if (counts.size() == size) return counts;
  // Hutchinson's estimate of a diagonal. The signs are the same in every step, so that the steps can settle.
  Random random;
  Matrix signs(counts.size(), hessians_.columns);
  for (float& sign : signs.flat().subspan(size * signs.columns())) sign = random.below(2) == 0 ? -1 : 1;
  const Matrix echo = solve(rows_times(signs));
  for (std::size_t i = size; i < counts.size(); ++i) counts[i] = kernels::dot(signs.row(i), echo.row(i));
  return counts;
}

}  // namespace adanet
