#pragma once

#include "subnetworks/problem.h"

namespace adanet::conformal {

/// An ensemble's errors on some of the held-out rows. The matrices have a column for each numeric target.
struct HeldoutErrors {
  /// A fair sample of up to `most` of the validated rows that have any weight. `logits` are for all the validated rows.
  HeldoutErrors(const Problem& problem, ConstView logits, std::size_t most);

  std::vector<Row> rows;
  Matrix predictions;
  /// Each label less its prediction.
  Matrix errors;
  /// Their mean is 1.
  std::vector<float> weights;
  /// For cross-fitting, as positions among `rows`. Groups stay whole, and with times each trains only on earlier rows.
  /// Empty if the rows cannot be divided.
  std::vector<Fold> folds;
  /// The share of the table's rows that have a copy, and so the chance that a new row is one. It is 0 if new rows are
  /// to be of other groups or times.
  double share_of_copies = 0;
};

}  // namespace adanet::conformal
