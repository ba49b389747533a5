#pragma once

// Lines of a text file that may not be what they seem.

#include "adanet/data/csv/record_splitter.h"

namespace adanet {

/// Whether it is a line of dashes, as SQL clients draw under a header.
bool is_rule(std::span<const std::string_view> cells);

/// Whether it is what follows the rows in a SQL client's output, such as "(12 rows)", or an old end-of-file mark.
bool is_closing_line(std::span<const std::string_view> cells);

/// Whether each line of a quoted record would be a row of this width if its quotes were ordinary text.
bool has_a_row_on_each_line(std::string_view record, char separator, std::size_t width);

/// How many rows of some kind there were, and where the first was.
struct LineCount {
  std::size_t count = 0;
  std::size_t first_line = 0;

  void add(std::size_t line) {
    if (++count == 1) first_line = line;
  }
  void add(const LineCount& later) {
    if (count == 0) first_line = later.first_line;
    count += later.count;
  }
  /// Such as "line 7 (the first of 3)".
  std::string where() const;
};

}  // namespace adanet
