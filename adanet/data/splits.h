#pragma once

#include <cstddef>
#include <vector>

#include "adanet/base/matrix.h"

namespace adanet {

struct Fold {
  /// In ascending order.
  std::vector<Row> training;
  /// Empty when there is no validation.
  std::vector<Row> heldout;

  /// The rows on which this fold's models are scored: the held-out ones, if there are any.
  const std::vector<Row>& scored() const { return heldout.empty() ? training : heldout; }
};

struct RowRange {
  std::size_t first = 0;
  std::size_t count = 0;
};

/// Mixture weights from some scored rows, to be judged on others. Ranges count along `Splits::scored_rows()`.
struct CrossFit {
  std::vector<RowRange> fitted;
  RowRange judged;
};

struct Splits {
  std::vector<Fold> folds;
  /// Their judged ranges adjoin and reach the last scored row. Empty when there is nothing to cross-fit on.
  std::vector<CrossFit> cross_fits;

  bool has_heldout() const { return !folds.front().heldout.empty(); }
  /// Every fold's scored rows, fold after fold. Cached outputs are in this order.
  std::vector<Row> scored_rows() const;
  /// The rows that at least one fold trains on, ascending.
  std::vector<Row> training_rows() const;
  /// The scored rows on which ensembles are judged: all of them, except the earliest when rows have times.
  RowRange judged() const;
};

}  // namespace adanet
