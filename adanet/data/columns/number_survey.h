#pragma once

#include "adanet/data/columns/census.h"

namespace adanet {

/// What a whole column's cells show: whether they are amounts, and if so how each is to be read.
class NumberSurvey {
 public:
  /// The table must outlive it.
  NumberSurvey(const Table& table, const Column& column);

  /// Whether the column is numbers, amounts of one quantity or durations, perhaps with some words among them.
  bool holds_amounts() const { return holds_amounts_; }
  /// Of the cells that are such amounts.
  const Census& census() const { return census_; }
  /// Throws an InputError if it has cells in several units, and others that could be in any.
  Notation notation() const;

 private:
  const Table& table_;
  const Column& column_;
  Notation notation_;
  Census census_;
  bool holds_amounts_ = true;
  bool is_scale_in_doubt_ = false;
};

}  // namespace adanet
