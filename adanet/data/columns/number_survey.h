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

/// A column's cells as numbers, in the notation that it was trained with or else the one that it shows. Text is an
/// error that gives its line, and then `remedy`.
std::vector<double> numbers_in(const Table& table, const Column& column, std::string_view remedy);

}  // namespace adanet
