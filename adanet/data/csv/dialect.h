#pragma once

#include <set>

#include "adanet/data/csv/record_splitter.h"
#include "adanet/data/file_format.h"

namespace adanet {

/// The first records of a file that have something in them.
struct Sample {
  struct Record {
    std::vector<std::string_view> cells;
    /// Counted from the start of the text: where the record begins, and how many lines come before it.
    std::size_t offset = 0;
    std::size_t lines_before = 0;
    std::size_t lines = 1;

    /// How many cells are not empty, and how many there are up to the last of those.
    std::size_t filled() const;
    std::size_t extent() const;
  };

  /// Whether to stop at quotes that break the rules, or to take them for text.
  enum class Faults : std::uint8_t { stop, pass };

  /// Takes up to `most_records`. The text must outlive it.
  Sample(std::string_view text, bool is_all, Dialect dialect, std::size_t most_records, Faults faults = Faults::stop);

  /// The commonest number of cells.
  std::size_t width() const;
  std::size_t count_of_width(std::size_t cells) const;

  std::vector<Record> records;
  bool has_fault = false;

 private:
  std::deque<std::string> rewritten_;
};

/// The `loose_key` of each column name that the reader is looking for.
using ExpectedNames = std::set<std::string, std::less<>>;

/// The positions of the cells that are expected names.
std::vector<std::size_t> columns_named_in(const Sample::Record& record, const ExpectedNames& expected);

/// The one that the format gives, or else all.
std::string possible_separators(const FileFormat& format);

/// The dialect in which a file's first rows have one width, and its header has the expected names.
Dialect infer_dialect(std::string_view text, bool is_all, const FileFormat& format, const ExpectedNames& expected);

}  // namespace adanet
