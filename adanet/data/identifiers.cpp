#include "adanet/data/identifiers.h"

#include <algorithm>
#include <cmath>

#include "adanet/data/header.h"
#include "adanet/data/unicode.h"

namespace adanet {
namespace {

/// Fewer rows may all differ by chance.
constexpr std::size_t least_rows = 21;

bool is_named_as_identifier(const std::string& name) {
  const std::string key = loose_key(name);
  return key == "id" || key == "index" || key.starts_with("id ") || key.ends_with(" id") || key.ends_with(".id") ||
         name.ends_with("Id") ||
         (name.ends_with("ID") && name.find_first_of("abcdefghijklmnopqrstuvwxyz") != name.npos);
}

// By lines, because rows may have been left out since.
bool counts_rows(const Table& table, std::span<const double> values) {
  const double start = values[0] - static_cast<double>(table.lines[0]);
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (values[row] - static_cast<double>(table.lines[row]) != start) return false;
  }
  return start <= 0 && values[0] >= 0;
}

bool all_differ(std::span<const double> values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  return std::ranges::adjacent_find(sorted) == sorted.end();
}

}  // namespace

bool is_numeric_identifier(const Table& table, const Column& column, std::span<const double> values) {
  if (!std::ranges::all_of(values, [](double value) { return value == std::floor(value); })) return false;
  if (column.name == "Unnamed: 0" || (table.has_unnamed_index && column.name == positional_name(0))) return true;
  return values.size() >= least_rows &&
         (counts_rows(table, values) || (is_named_as_identifier(column.name) && all_differ(values)));
}

bool is_text_identifier(const Column& column) {
  const std::size_t rows = column.codes.size();
  return rows >= least_rows && 20 * column.spellings.size() >= 19 * rows;
}

}  // namespace adanet
