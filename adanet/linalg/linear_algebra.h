#pragma once

// The calls into xtensor-blas, kept in one file because its headers are slow to compile.

#include <span>

#include "adanet/base/matrix.h"

namespace adanet {

/// Every call into BLAS or LAPACK is made while one of these lives. Our own jobs fill the cores, and sums must not
/// depend on their number. OpenBLAS has one setting for the whole process, so the last to end puts the host's back.
class OneBlasThread {
 public:
  OneBlasThread();
  ~OneBlasThread();
  OneBlasThread(const OneBlasThread&) = delete;
  OneBlasThread& operator=(const OneBlasThread&) = delete;
};

/// product = a · bᵀ: the dot product of each row of `a` with each row of `b`.
void dot_rows(ConstView a, ConstView b, View product);

/// Replaces `values` by the solution of matrix · x = values. False if the matrix is not positive definite.
bool solve_positive_definite(std::span<const double> matrix, std::span<double> values);

}  // namespace adanet
