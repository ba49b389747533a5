#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "adanet/base/matrix.h"

#pragma GCC visibility push(default)
namespace adanet {

struct Fold {
  /// In ascending order.
  std::vector<Row> training;
  /// Empty when there is no validation, and in a refit.
  std::vector<Row> heldout;

  /// The rows on which this fold's models are scored: the held-out ones, if there are any.
  const std::vector<Row>& scored() const { return heldout.empty() ? training : heldout; }
};

struct RowRange {
  std::size_t first = 0;
  std::size_t count = 0;
};

/// Mixture weights from some scored rows, to be validated on others. Ranges count along `Splits::scored_rows()`.
struct CrossFit {
  std::vector<RowRange> fitted;
  RowRange validated;
};

struct Splits {
  /// A candidate has a job for each.
  std::vector<Fold> folds;
  /// Their validated ranges adjoin and reach the last scored row. Empty when there is nothing to cross-fit on.
  std::vector<CrossFit> cross_fits;

  bool has_heldout() const { return !folds.front().heldout.empty(); }
  /// Whether the last fold is a refit. It trains on every row, and its models predict in place of the other folds'.
  bool has_refit() const { return has_heldout() && folds.back().heldout.empty(); }
  bool is_refit(std::size_t fold) const { return fold == scored_folds().size(); }
  /// All but a refit.
  std::span<const Fold> scored_folds() const { return std::span(folds).first(folds.size() - (has_refit() ? 1 : 0)); }
  /// Those folds' scored rows, fold after fold. Cached outputs are in this order.
  std::vector<Row> scored_rows() const;
  /// The rows that at least one fold trains on, ascending.
  std::vector<Row> training_rows() const;
  /// The most rows that any fold has, for training and held out.
  std::size_t job_rows() const;
  /// The scored rows on which ensembles are validated: all of them, except the earliest when rows have times.
  RowRange validated() const;
};

}  // namespace adanet
#pragma GCC visibility pop
