#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "adanet/base/matrix.h"
#include "adanet/data/cells/number_reader.h"

namespace adanet {

class PackedNumbers;

/// How a text file wrote a column's numbers. A column from any other source leaves this as it is.
struct Writing {
  Decimal decimal = Decimal::infer;
  Precedent precedent;
  /// The training file's, if the column was read for a trained model.
  std::optional<Notation> notation;
  /// Whether a cell that is kept as a number had any.
  bool has_thousands_commas = false;
  /// The first percent or currency sign in such a cell.
  std::string first_sign;
  /// Whether a row that was left out had text here that no other has. `predict` must still be able to read that row.
  bool has_lost_text = false;
  /// Whether its cells could be read with either decimal separator, and only custom chose.
  bool is_decimal_assumed = false;
};

/// Writes a source's numbers from a row on, with NaN for those that are not finite. Threads may share it.
using NumberFetcher = std::function<void(std::size_t first_row, std::span<double>)>;

/// The shortest decimal that has this float32 value, which is what a text file would hold: 0.1 for 0.100000001.
double widened(double float32);

/// About what a column's distinct cells take, with what inference makes of them.
constexpr std::size_t bytes_of_spellings(std::size_t count, std::size_t letters) { return 160 * count + 2 * letters; }

/// One column's cells, as `numbers` or as `spellings` and `codes`.
struct Column {
  enum class Type : std::uint8_t {
    /// Strings whose meaning is still to be inferred, as a CSV file's are.
    string,
    category,
    /// Free text, which is read as words.
    text,
    /// Truth values are the numbers 0 and 1.
    number,
    /// Days since 1970, with the time of day as a fraction.
    timestamp,
    /// A time of day, in seconds since midnight.
    clock,
    /// In seconds.
    duration,
  };

  std::string name;
  Type type = Type::string;
  /// NaN for a missing value.
  std::vector<double> numbers;
  /// The distinct cells in order of appearance, and each row's position among them. A missing value is empty.
  std::vector<std::string> spellings;
  std::vector<std::uint32_t> codes;
  /// Of timestamps. Those that had a zone are in UTC.
  Zones zones = Zones::none;
  /// Whether the source has its numbers as float32, and `widen` has yet to be called.
  bool is_float32 = false;
  /// Set in place of `numbers` for plain numbers that a large table need not copy. `Table::numbers` reads them.
  NumberFetcher deferred;
  /// What `deferred` reads, unless the numbers are still with their source.
  std::shared_ptr<PackedNumbers> packed;
  Writing writing;
  /// For a column that came from a file of labels: that file, and each row's line in it.
  std::string own_file;
  std::vector<std::size_t> own_lines;

  static Column of_numbers(std::string name, std::vector<double> numbers);
  static Column of_timestamps(std::string name, std::vector<double> days, Zones zones = Zones::none);
  /// `type` is one that is spelt.
  static Column of_strings(std::string name, std::span<const std::string> cells, Type type = Type::string);

  bool is_spelt() const { return type == Type::string || type == Type::category || type == Type::text; }
  std::size_t rows() const { return is_spelt() ? codes.size() : numbers.size(); }
  const std::string& text(std::size_t row) const { return spellings[codes[row]]; }
  /// How many rows have each spelling.
  std::vector<std::size_t> counts() const;
  /// Each row's value, from one for each spelling.
  std::vector<double> by_row(std::span<const double> by_code) const;
  /// For a column whose cells are numbers.
  NumberStyle style() const;

  /// Numbers or times as strings, for use as names. Nothing if over `most_distinct` of them differ.
  std::optional<Column> spelt_out(std::size_t most_distinct) const;
  /// The listed rows, with only the spellings that they use. It must not be deferred.
  Column subset(std::span<const Row> listed) const;
  /// Makes it a deferred column of these.
  void defer_to(PackedNumbers held);

  /// Gives float32 numbers their `widened` values.
  void widen();
  /// Spellings that differ only in how their accents are stored look the same, and so become the same.
  void merge_equivalent_spellings();
};

}  // namespace adanet
