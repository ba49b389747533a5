#pragma once

#include <limits>
#include <map>

#include "adanet/data/record_reader.h"
#include "adanet/data/table.h"

namespace adanet {

/// How a column's cells are kept.
enum class Reading : std::uint8_t {
  skip,
  text,
  /// Text is an error.
  numbers,
  /// As text, unless they are all numbers and too many to be classes.
  either,
};

/// What to read from a file. Every column that it names must be there.
struct ReadingPlan {
  std::map<std::string, Reading> columns;
  Reading others = Reading::skip;
};

/// Reads a file with a header row, whole or in parts.
class TableReader {
 public:
  TableReader(const std::filesystem::path& path, const ReadingPlan& plan);

  /// The next rows. There are none at the end of the file.
  Table read(std::size_t most_rows = std::numeric_limits<std::size_t>::max());

  /// Columns read as `either` in which text came after the spellings of their numbers had been let go.
  const std::vector<std::string>& columns_to_reread() const { return to_reread_; }

 private:
  RecordReader records_;
  std::vector<std::string> names_;
  std::vector<Reading> readings_;
  std::vector<std::string> to_reread_;
};

/// The whole file. One with no rows is an error.
Table read_table(const std::filesystem::path& path, ReadingPlan plan);

}  // namespace adanet
