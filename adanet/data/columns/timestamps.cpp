#include "adanet/data/columns/timestamps.h"

#include <algorithm>
#include <atomic>

#include "adanet/base/parallel.h"
#include "adanet/data/cells/dates.h"
#include "adanet/data/cells/scanning.h"

namespace adanet {
namespace {

bool starts_as_iso_date(std::string_view cell) {
  return cell.size() >= 10 && cell[4] == '-' && cell[7] == '-' &&
         std::ranges::all_of(cell.substr(0, 4), scanning::is_digit);
}

}  // namespace

bool make_timestamps(Column& column, const Table& table) {
  constexpr std::size_t block_cells = 4096;
  const auto may_be_date = [&](const std::string& cell) { return starts_as_iso_date(cell) || table.is_missing(cell); };
  if (column.type != Column::Type::string || !std::ranges::all_of(column.spellings, may_be_date)) return false;
  std::vector<double> by_code(column.spellings.size(), missing_value);
  std::vector<Zones> zones(by_code.size() + 1);
  std::atomic<bool> are_dates = true;
  parallel_blocks(by_code.size(), block_cells, [&](std::size_t first, std::size_t count) {
    for (std::size_t code = first; code < first + count; ++code) {
      if (table.is_missing(column.spellings[code])) continue;
      const DateReadings date = parse_date(column.spellings[code]);
      if (!date.day_first || date.day_first != date.month_first) are_dates = false;
      by_code[code] = date.day_first.value_or(0) / 86400;
      zones[code] = date.zone;
    }
  });
  if (!are_dates) return false;
  Column timestamps = Column::of_timestamps(column.name, column.by_row(by_code), std::ranges::max(zones));
  timestamps.writing.has_lost_text = column.writing.has_lost_text;
  column = std::move(timestamps);
  return true;
}

}  // namespace adanet
