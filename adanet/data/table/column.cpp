#include "adanet/data/table/column.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <unordered_map>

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

std::string iso_timestamp(double days) {
  const auto seconds = static_cast<std::time_t>(std::llround(days * 86400));
  return seconds % 86400 == 0 ? fmt::format("{:%F}", fmt::gmtime(seconds))
                              : fmt::format("{:%F %T}", fmt::gmtime(seconds));
}

}  // namespace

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
    const auto spell = [&]() -> std::string {
      if (std::isnan(number)) return "";
      return type == Type::timestamp ? iso_timestamp(number) : fmt::to_string(number);
    };
    append(std::isnan(number) ? HUGE_VAL : number, spell, known, strings);
    if (known.size() > most_distinct) return std::nullopt;
  }
  return strings;
}

Column Column::subset(std::span<const Row> listed) const {
  Column part{.name = name, .type = type, .zones = zones, .writing = writing, .own_file = own_file};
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
