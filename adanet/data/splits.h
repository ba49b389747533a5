#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "adanet/base/random.h"
#include "adanet/data/dataset.h"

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

/// Divides a data set's rows. A group is never parted, and held-out rows are later than the rows that train for them.
/// Throws an InputError when there are too few rows, groups or times for what is asked.
class Splitter {
 public:
  /// With `stratify`, each class of the first label is spread evenly.
  Splitter(const Dataset& data, bool stratify, Random random) : data_(data), stratify_(stratify), random_(random) {}

  Splits none() const;
  Splits holdout(double fraction) const;
  Splits folds(std::size_t count) const;
  /// Holds out the rows from `first_heldout` on, which came from a file of their own.
  Splits tail(std::size_t first_heldout) const;
  /// One fold for each number in `fold_of_row`, which counts from 0.
  Splits assigned(std::span<const std::uint32_t> fold_of_row) const;

  /// The most folds that the rows allow.
  std::size_t most_folds() const;

 private:
  using Parts = std::vector<std::vector<Row>>;

  std::uint32_t unit_of(Row row) const;
  /// Sorts the rows so that those which must stay together adjoin, and returns those runs.
  std::vector<std::span<const Row>> units(std::vector<Row>& rows) const;
  Parts deal(std::vector<Row> rows, std::span<const double> shares) const;
  std::vector<CrossFit> cross_fits(std::vector<Fold>& folds) const;
  Splits from_heldout(Parts heldout) const;

  const Dataset& data_;
  bool stratify_;
  Random random_;
};

}  // namespace adanet
