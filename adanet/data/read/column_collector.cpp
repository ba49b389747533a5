#include "adanet/data/read/column_collector.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/data/cells/codes.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

/// More than a target can have and still be taken for classes.
constexpr std::size_t most_spelt_numbers = 32;

// Spellings that differ only in how their accents are stored look the same, and so are the same.
void merge_equivalent_spellings(Column& column) {
  if (std::ranges::all_of(column.spellings, is_ascii)) return;
  std::unordered_map<std::string, std::uint32_t> known;
  std::vector<std::string> merged;
  std::vector<std::uint32_t> new_codes;
  for (std::string& spelling : column.spellings) {
    const auto [entry, is_new] = known.try_emplace(composed(spelling), static_cast<std::uint32_t>(merged.size()));
    if (is_new) merged.push_back(std::move(spelling));
    new_codes.push_back(entry->second);
  }
  column.spellings = std::move(merged);
  for (std::uint32_t& code : column.codes) code = new_codes[code];
}

}  // namespace

ColumnCollector::ColumnCollector(Column empty, Reading reading, const Sentinels& sentinels)
    : column_(std::move(empty)),
      as_numbers_(reading == Reading::numbers),
      may_be_numbers_(reading == Reading::either),
      reader_(column_.decimal, sentinels, column_.precedent, column_.notation),
      sentinels_(sentinels) {}

bool ColumnCollector::add(std::string_view cell) {
  if (!as_numbers_) {
    add_text(cell);
    return true;
  }
  const std::optional<double> number = reader_.read(cell);
  column_.numbers.push_back(number.value_or(0));
  return number && (!may_be_numbers_ || loses_nothing_as_number(cell));
}

bool ColumnCollector::loses_nothing_as_number(std::string_view cell) const {
  return !is_code(cell) && !reader_.has_mixed_units();
}

void ColumnCollector::add(double number) {
  if (!std::isfinite(number) || sentinels_.has_number(number)) number = missing_value;
  if (as_numbers_) return column_.numbers.push_back(number);
  add_text(std::isnan(number) ? "" : fmt::to_string(number));
}

void ColumnCollector::add_text(std::string_view cell) {
  auto found = codes_.find(cell);
  if (found == codes_.end()) {
    found = codes_.emplace(cell, static_cast<std::uint32_t>(codes_.size())).first;
    column_.spellings.emplace_back(cell);
    may_be_numbers_ = may_be_numbers_ && reader_.read(cell) && loses_nothing_as_number(cell);
  }
  column_.codes.push_back(found->second);
  if (may_be_numbers_ && codes_.size() > most_spelt_numbers) switch_to_numbers();
}

void ColumnCollector::switch_to_numbers() {
  Column numeric{.name = column_.name};
  for (std::size_t row = 0; row < column_.codes.size(); ++row) {
    numeric.numbers.push_back(reader_.read(column_.text(row)).value_or(0));
  }
  column_ = std::move(numeric);
  codes_ = {};
  as_numbers_ = true;
}

Column ColumnCollector::release() {
  codes_ = {};
  merge_equivalent_spellings(column_);
  column_.decimal = reader_.decimal();
  column_.has_thousands_commas = reader_.has_thousands_commas();
  column_.first_sign = reader_.unit();
  return std::move(column_);
}

}  // namespace adanet
