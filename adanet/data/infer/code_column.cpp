#include "adanet/data/infer/code_column.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "adanet/data/cells/codes.h"
#include "adanet/data/columns/spread.h"
#include "adanet/data/infer/identifiers.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

/// With fewer rows for each value, categories would teach less than even blurred numbers.
constexpr std::size_t least_rows_each = 3;

/// The column with its whole numbers spelt out. Nothing if they hardly recur.
std::optional<Column> as_text(const Column& column) {
  if (column.is_spelt())
    return column.spellings.size() < column.codes.size() / 2 ? std::optional(column) : std::nullopt;
  if (column.writing.has_thousands_commas || !column.writing.first_sign.empty()) return std::nullopt;
  return column.spelt_out(column.rows() / least_rows_each);
}

bool merge_in_float32(std::span<const double> numbers, double offset) {
  std::vector<float> features;
  for (const double number : numbers) features.push_back(static_cast<float>(std::min(number - offset, 1e38)));
  std::ranges::sort(features);
  return 50 * std::ranges::unique(features).size() > numbers.size();
}

/// Whether they take half the steps of their range, as padded counts and round amounts do.
bool fill_their_range(std::span<const double> numbers) {
  const auto [least, greatest] = std::ranges::minmax(numbers);
  if (greatest >= 0x1p53) return false;
  std::int64_t step = 0;
  for (const double number : numbers) step = std::gcd(step, static_cast<std::int64_t>(number - least));
  return 2.0 * static_cast<double>(step) * static_cast<double>(numbers.size()) > greatest - least;
}

bool spells_codes(const Table& table, const Column& column, double offset) {
  // Months, hours and days of the year are shorter.
  constexpr std::size_t least_digits = 4;
  const std::vector<std::size_t> counts = column.counts();
  std::vector<double> numbers;
  std::size_t rows = 0;
  std::size_t singletons = 0;
  bool has_code = false;
  for (std::size_t code = 0; code < counts.size(); ++code) {
    const std::string& cell = column.spellings[code];
    if (table.is_missing(cell) || cell.find_first_of("0123456789") == std::string::npos) continue;
    if (cell.find_first_not_of("0123456789") != std::string::npos) return false;
    numbers.push_back(parse_number(cell).value_or(HUGE_VAL));
    rows += counts[code];
    singletons += counts[code] == 1 ? 1 : 0;
    has_code = has_code || (cell.size() >= least_digits && is_code(cell));
  }
  if (numbers.empty() || rows < least_rows_each * numbers.size()) return false;
  if (merge_in_float32(numbers, offset)) return true;
  return has_code && !is_named_as_time(column.name) && 5 * singletons <= numbers.size() && !fill_their_range(numbers);
}

}  // namespace

std::optional<Column> as_codes(const Table& table, const Column& column, std::span<const double> values) {
  const auto is_fraction = [](double number) { return number > std::floor(number); };
  const auto is_long = [](double number) { return number > 0x1p24; };
  const bool is_named = is_named_as_code(column.name);
  if (std::ranges::any_of(values, is_fraction)) return std::nullopt;
  if (!is_named && !column.is_spelt() && std::ranges::none_of(values, is_long)) return std::nullopt;
  std::optional<Column> text = as_text(column);
  if (!text) return std::nullopt;
  if (is_named && least_rows_each * text->spellings.size() <= table.rows()) return text;
  return spells_codes(table, *text, centring_offset(values)) ? text : std::nullopt;
}

}  // namespace adanet
