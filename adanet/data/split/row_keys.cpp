#include "adanet/data/split/row_keys.h"

#include <algorithm>
#include <cmath>

#include "adanet/data/columns/date_column.h"
#include "adanet/data/columns/number_survey.h"
#include "adanet/data/split/sample_positions.h"
#include "adanet/data/table/spellings.h"

namespace adanet {

std::vector<std::uint32_t> group_numbers(std::span<const Table> tables, const std::string& column) {
  Spellings known;
  std::vector<std::uint32_t> numbers;
  for (const Table& table : tables) {
    const Column& cells = table.column(column);
    std::vector<std::optional<std::uint32_t>> by_code(cells.spellings.size());
    for (std::size_t row = 0; row < table.rows(); ++row) {
      std::optional<std::uint32_t>& number = by_code[cells.codes[row]];
      if (!number && cells.text(row).empty())
        table.refuse(cells, row, "splits the rows, but this cell is empty; give every row a value");
      if (!number) number = known.add(cells.text(row));
      numbers.push_back(*number);
    }
  }
  return numbers;
}

TimeColumn::TimeColumn(const Table& first, std::string name) : name_(std::move(name)) {
  const Column& cells = first.column(name_);
  // A sample is enough to tell numbers from dates.
  constexpr std::size_t enough_rows = 20'000;
  const Table sample{.columns = {cells.subset(sample_positions(first.rows(), enough_rows))},
                     .sentinels = first.sentinels};
  const Census numbers = NumberSurvey(sample, sample.columns.front()).census();
  has_dates_ = cells.type == Column::Type::timestamp || numbers.failed > numbers.passed;
  style_.last_short_year = last_short_year_of(cells);
}

std::vector<double> TimeColumn::read(const Table& table) {
  const Column& cells = table.column(name_);
  if (has_dates_ && cells.type == Column::Type::number)
    table.refuse(cells, 0, "holds dates in the training table, but numbers here");
  if (has_dates_) style_ = date_style_of(table, cells).or_else(style_);
  std::vector<double> times = has_dates_ ? read_days(table, cells, style_) : numbers_in(table, cells, "correct it");
  for (std::size_t row = 0; row < times.size(); ++row) {
    if (std::isnan(times[row]))
      table.refuse(cells, row, "splits the rows, but this cell gives no time; give every row one");
  }
  return times;
}

std::vector<std::uint32_t> time_ranks(std::span<const Table> tables, const std::string& column) {
  TimeColumn reader(tables.front(), column);
  std::vector<std::pair<double, Row>> times;
  for (const Table& table : tables) {
    for (const double time : reader.read(table)) times.emplace_back(time, times.size());
  }
  if (!std::ranges::is_sorted(times)) std::ranges::sort(times);
  std::vector<std::uint32_t> ranks(times.size());
  for (std::uint32_t i = 0, rank = 0; i < times.size(); ++i) {
    if (times[i].first > times[rank].first) rank = i;
    ranks[times[i].second] = rank;
  }
  return ranks;
}

}  // namespace adanet
