#pragma once

#include "adanet/data/table.h"

namespace adanet {

/// How many of a column's rows pass a test, among those that are not gaps.
struct Census {
  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t distinct_passed = 0;
  /// One that failed.
  std::string_view example;

  /// The column must have been read as text.
  Census(const Table& table, const Column& column, bool (*test)(std::string_view));

  bool has_few_failures() const { return failed * 19 <= passed; }
  /// All pass, or so many that the rest are more likely slips than categories.
  bool nearly_all() const { return failed == 0 || (distinct_passed > 20 && has_few_failures()); }
};

}  // namespace adanet
