#pragma once

// Columns that say how rows relate. Both functions number the rows of all the tables, one table after another, and
// refuse an empty cell with an InputError.

#include <span>

#include "adanet/data/table/table.h"

namespace adanet {

/// Equal for equal cells, counting from 0 in order of appearance. The column must have been read as text.
std::vector<std::uint32_t> group_numbers(std::span<const Table> tables, const std::string& column);

/// Rising with time, and equal for equal times. Cells are numbers, or dates with an optional time and zone.
std::vector<std::uint32_t> time_ranks(std::span<const Table> tables, const std::string& column);

/// Reads such times from one table after another, each as the first one has them.
class TimeColumn {
 public:
  TimeColumn(const Table& first, std::string name);

  std::vector<double> read(const Table& table);

 private:
  std::string name_;
  bool has_dates_ = false;
  DateStyle style_;
};

}  // namespace adanet
