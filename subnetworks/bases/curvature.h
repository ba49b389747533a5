#pragma once

#include "subnetworks/bases/design.h"

namespace adanet {

/// The Hessian of a penalised loss by the weights of a design, with each logit taken as if the others stood still.
class Curvature {
 public:
  /// `stiffness` is the penalty's, for each column. All must outlive it.
  Curvature(const Design& design, ConstView hessians, std::span<const float> stiffness, Deadline deadline);

  /// Its inverse times `values`. That is exact for a dense design, and otherwise found by conjugate gradients.
  Matrix solve(const Matrix& values) const;

  /// For each column, how many of its weights the rows determine, as opposed to the penalty. For sparse columns these
  /// are random estimates, of use only in sums.
  std::vector<double> determined() const;

 private:
  /// The rows' part, without the penalty's.
  Matrix rows_times(ConstView values) const;
  /// The dense block's inverse and that of the sparse diagonal, times `values`.
  Matrix precondition(const Matrix& values) const;

  const Design& design_;
  ConstView hessians_;
  std::span<const float> stiffness_;
  Deadline deadline_;
  /// For each logit. One that has none is zero.
  std::vector<std::vector<double>> dense_inverses_;
  Matrix sparse_diagonal_;
};

}  // namespace adanet
