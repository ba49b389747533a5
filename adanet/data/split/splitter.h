#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "adanet/base/random.h"
#include "adanet/data/dataset.h"
#include "adanet/data/splits.h"

namespace adanet {

/// Divides a data set's rows. A group is never parted, and held-out rows are later than the rows that train for them.
/// Throws an InputError when there are too few rows, groups or times for what is asked.
class Splitter {
 public:
  /// With `stratify`, each class of the first label is spread evenly.
  Splitter(const Dataset& data, bool stratify, Random random) : data_(data), stratify_(stratify), random_(random) {}

  Splits none() const;
  Splits holdout(double fraction) const;
  /// Other rows than `holdout` picks, and for a long table much sooner.
  Splits holdout_in_one_pass(double fraction) const;
  /// With `used`, only that many of the last ones.
  Splits folds(std::size_t count, std::optional<std::size_t> used = {}) const;
  /// Holds out the rows from `first_heldout` on, which came from a file of their own.
  Splits tail(std::size_t first_heldout) const;
  /// One fold for each number in `fold_of_row`, which counts from 0.
  Splits assigned(std::span<const std::uint32_t> fold_of_row) const;

  /// The most folds that the rows allow.
  std::size_t most_folds() const;

 private:
  using Parts = std::vector<std::vector<Row>>;

  bool rows_are_units() const { return data_.times.empty() && data_.groups.empty(); }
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
