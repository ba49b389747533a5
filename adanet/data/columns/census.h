#pragma once

#include <functional>

#include "adanet/data/table/table.h"

namespace adanet {

/// How many of a column's rows pass a test, among those that are not missing values.
struct Census {
  /// A column with no more distinct values than this loses little as categories.
  static constexpr std::size_t most_categories = 20;

  std::size_t passed = 0;
  std::size_t failed = 0;
  /// Those that failed though they have digits, and so are codes or slips, as opposed to words.
  std::size_t failed_with_digits = 0;
  std::size_t distinct_passed = 0;
  /// The ways to say that there is no value count as one.
  std::size_t distinct_failed = 0;
  /// The commonest that failed.
  std::string_view example;

  Census() = default;
  /// The column must have been read as text. Several threads may call `test` at once.
  Census(const Table& table, const Column& column, const std::function<bool(std::string_view)>& test);

  bool has_few_failures() const { return failed * 19 <= passed; }
  /// All pass, or so many that the rest are more likely slips than categories.
  bool nearly_all() const { return failed == 0 || (distinct_passed > most_categories && has_few_failures()); }
  /// Whether the cells that fail are better read as missing than the whole column as categories: they are one word, or
  /// rare, or a minority beside many values.
  bool is_values_and_missing() const;
};

}  // namespace adanet
