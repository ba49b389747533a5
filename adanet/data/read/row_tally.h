#pragma once

#include <cstdint>
#include <limits>

#include "adanet/data/table/table.h"

namespace adanet {

/// The numbers in a table's numeric columns, or in a spread of them if it is wide. The table must outlive it.
class NumericColumns {
 public:
  explicit NumericColumns(const Table& table);

  std::size_t size() const { return columns_.size(); }
  /// NaN for a missing value or a word.
  double at(std::size_t row, std::size_t column) const;
  /// The same for the rows from `first` on.
  void read(std::size_t first, std::size_t column, std::span<double> values) const;

 private:
  const Table& table_;
  std::vector<std::pair<const Column*, std::vector<double>>> columns_;
};

/// How well a row's numbers agree with what some other rows come to.
struct Agreement {
  std::size_t rows = 0;
  /// Columns that say something either way, and those of them that agree.
  std::size_t compared = 0;
  std::size_t agreeing = 0;
  /// Whether one has a sum that dwarfs its parts, and whether that has too many digits to be there by chance.
  bool has_large_sum = false;
  bool has_telling_sum = false;
  /// Whether one is of the size of the sum of many rows, and well above each of them.
  bool dwarfs_rows = false;

  bool is_mostly_so() const { return agreeing > 0 && 2 * agreeing >= compared; }
};

/// What some of a table's rows come to in each numeric column.
class RowTally {
 public:
  explicit RowTally(const NumericColumns& numbers) : numbers_(&numbers), columns_(numbers.size()) {}

  /// From `begin` up to `end`.
  void add_rows(std::size_t begin, std::size_t end);
  void add(const RowTally& other);
  /// With the sums and means, and if asked with the extremes too.
  Agreement compare(std::size_t row, bool with_extremes) const;

 private:
  struct Figures {
    double count = 0;
    double sum = 0;
    double lowest = std::numeric_limits<double>::infinity();
    double highest = -std::numeric_limits<double>::infinity();

    void add(const Figures& other);
    void compare(double value, bool with_extremes, Agreement& agreement) const;
  };

  const NumericColumns* numbers_;
  std::size_t rows_ = 0;
  std::vector<Figures> columns_;
};

}  // namespace adanet
