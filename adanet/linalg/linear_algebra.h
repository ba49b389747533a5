#pragma once

// The calls into xtensor-blas, kept in one file because its headers are slow to compile.

#include <span>

#include "adanet/base/matrix.h"
#include "adanet/linalg/one_blas_thread.h"

namespace adanet {

/// product = a · bᵀ: the dot product of each row of `a` with each row of `b`.
void dot_rows(ConstView a, ConstView b, View product);

/// Replaces `values` by the solution of matrix · x = values. False if the matrix is not positive definite.
bool solve_positive_definite(std::span<const double> matrix, std::span<double> values);

/// Replaces a symmetric matrix of `size` rows by its inverse. False if it is not positive definite.
bool invert_positive_definite(std::span<double> matrix, std::size_t size);

}  // namespace adanet
