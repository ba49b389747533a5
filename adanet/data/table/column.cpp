#include "adanet/data/table/column.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ctime>
#include <unordered_map>
#include <utility>

#include "adanet/data/table/packed_numbers.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

/// Appends a row to a spelt column. `spell` is asked only for a key that is new.
template <class Key>
void append(const Key& key, const auto& spell, std::unordered_map<Key, std::uint32_t>& known, Column& column) {
  const auto [entry, is_new] = known.try_emplace(key, static_cast<std::uint32_t>(known.size()));
  if (is_new) column.spellings.emplace_back(spell());
  column.codes.push_back(entry->second);
}

/// Such as 14:05:09 or 14:05:09.250000.
std::string iso_time(std::int64_t microseconds) {
  const std::int64_t seconds = microseconds / 1'000'000;
  const std::string whole = fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
  return microseconds % 1'000'000 == 0 ? whole : fmt::format("{}.{:06}", whole, microseconds % 1'000'000);
}

std::string iso_timestamp(double days, Zones zones) {
  constexpr double microseconds_in_day = 86400e6;
  const double day = std::floor(days + 0.5 / microseconds_in_day);
  const std::int64_t microseconds = std::max(std::llround((days - day) * microseconds_in_day), 0LL);
  std::string text = fmt::format("{:%F}", fmt::gmtime(static_cast<std::time_t>(day * 86400)));
  if (microseconds != 0 || zones != Zones::none) text += ' ' + iso_time(microseconds);
  return zones == Zones::none ? text : text + "+00:00";
}

std::string spelling_of(double number, const Column& column) {
  if (std::isnan(number)) return "";
  switch (column.type) {
    case Column::Type::timestamp: return iso_timestamp(number, column.zones);
    case Column::Type::clock: return iso_time(std::llround(number * 1e6));
    case Column::Type::duration: return fmt::format("{} s", number);
    default: return fmt::to_string(column.is_float32 ? widened(number) : number);
  }
}

}  // namespace

double widened(double float32) {
  std::array<char, 16> digits{};
  const char* const end = std::to_chars(digits.begin(), digits.end(), static_cast<float>(float32)).ptr;
  std::from_chars(digits.data(), end, float32);
  return float32;
}

Column Column::of_numbers(std::string name, std::vector<double> numbers) {
  return {.name = std::move(name), .type = Type::number, .numbers = std::move(numbers)};
}

Column Column::of_timestamps(std::string name, std::vector<double> days, Zones zones) {
  return {.name = std::move(name), .type = Type::timestamp, .numbers = std::move(days), .zones = zones};
}

Column Column::of_strings(std::string name, std::span<const std::string> cells, Type type) {
  Column column{.name = std::move(name), .type = type};
  std::unordered_map<std::string_view, std::uint32_t> known;
  for (const std::string_view cell : cells) append(cell, [&] { return cell; }, known, column);
  column.merge_equivalent_spellings();
  return column;
}

std::vector<std::size_t> Column::counts() const {
  std::vector<std::size_t> tally(spellings.size());
  for (const std::uint32_t code : codes) ++tally[code];
  return tally;
}

std::vector<double> Column::by_row(std::span<const double> by_code) const {
  std::vector<double> values(codes.size());
  std::ranges::transform(codes, values.begin(), [&](std::uint32_t code) { return by_code[code]; });
  return values;
}

NumberStyle Column::style() const {
  if (writing.decimal == Decimal::comma) return NumberStyle::comma;
  const auto is_spelt_with = [&](char separator) {
    return std::ranges::any_of(spellings, [&](const std::string& cell) {
      return cell.find(separator) != std::string::npos &&
             parse_amount(cell, Decimal::point) != parse_amount(cell, Decimal::comma);
    });
  };
  if (writing.has_thousands_commas || is_spelt_with(',')) return NumberStyle::thousands;
  const auto is_fraction = [](double number) { return number > std::floor(number); };
  return is_spelt_with('.') || std::ranges::any_of(numbers, is_fraction) ? NumberStyle::point : NumberStyle::none;
}

std::optional<Column> Column::spelt_out(std::size_t most_distinct) const {
  Column strings{.name = name};
  std::unordered_map<double, std::uint32_t> known;
  for (const double number : numbers) {
    append(std::isnan(number) ? HUGE_VAL : number, [&] { return spelling_of(number, *this); }, known, strings);
    if (known.size() > most_distinct) return std::nullopt;
  }
  return strings;
}

Column Column::subset(std::span<const Row> listed) const {
  Column part{
      .name = name, .type = type, .zones = zones, .is_float32 = is_float32, .writing = writing, .own_file = own_file};
  std::unordered_map<std::uint32_t, std::uint32_t> known;
  for (const Row row : listed) {
    if (is_spelt()) {
      append(codes[row], [&] { return text(row); }, known, part);
    } else {
      part.numbers.push_back(numbers[row]);
    }
    if (!own_lines.empty()) part.own_lines.push_back(own_lines[row]);
  }
  return part;
}

void Column::defer_to(PackedNumbers held) {
  numbers = std::vector<double>();
  packed = std::make_shared<PackedNumbers>(std::move(held));
  deferred = std::bind_front(&PackedNumbers::read, packed);
}

void Column::widen() {
  if (std::exchange(is_float32, false)) std::ranges::transform(numbers, numbers.begin(), widened);
}

void Column::merge_equivalent_spellings() {
  if (std::ranges::all_of(spellings, is_ascii)) return;
  Column merged;
  std::unordered_map<std::string, std::uint32_t> known;
  for (std::string& spelling : spellings)
    append(composed(spelling), [&] { return std::move(spelling); }, known, merged);
  spellings = std::move(merged.spellings);
  for (std::uint32_t& code : codes) code = merged.codes[code];
}

}  // namespace adanet
