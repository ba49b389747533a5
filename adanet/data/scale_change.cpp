#include "adanet/data/scale_change.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/base/text.h"
#include "adanet/data/date_column.h"

namespace adanet {
namespace {

bool is_mostly_fractions(std::span<const double> numbers) {
  return std::ranges::count_if(numbers, [](double number) { return number != 0 && std::abs(number) < 1; }) >
         std::ranges::count_if(numbers, [](double number) { return std::abs(number) > 1; });
}

std::string notice(const Column& column, std::string_view change) {
  return fmt::format("column {} {}", in_quotes(column.name), change);
}

}  // namespace

std::optional<std::string> unit_notice(const Table& table, const Column& column, std::string_view trained) {
  const std::string_view unit = column.unit();
  if (unit == trained) return std::nullopt;
  if (!unit.empty() && !trained.empty()) {
    return notice(column, fmt::format("was in {} in training, but is in {} here, and is not converted", trained, unit));
  }
  if (unit == "%") return notice(column, "had no percent signs in training; 50% is read as 50, not 0.5");
  if (trained == "%" && is_mostly_fractions(table.numbers(column, "correct it or leave it empty"))) {
    return notice(column, "had percent signs in training, but has fractions here; 0.5 is read as 0.5%, not 50%");
  }
  return std::nullopt;
}

std::optional<std::string> zone_notice(const Table& table, const Column& column, Zones trained) {
  const auto is_gap = [&](const std::string& cell) { return table.is_gap(cell); };
  if (trained == Zones::utc || std::ranges::all_of(column.spellings, is_gap)) return std::nullopt;
  const Zones zones = zones_of(column);
  if (trained == Zones::offsets && zones == Zones::none) {
    return notice(column, "had time zones in training, but has none here, so its times are read as UTC");
  }
  if (trained == Zones::none && zones == Zones::offsets) {
    return notice(column, "had no time zones in training, but has them here, so its times are moved to UTC");
  }
  return std::nullopt;
}

}  // namespace adanet
