#include "adanet/data/split/row_keys.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "adanet/data/columns/date_column.h"
#include "adanet/data/columns/number_survey.h"

namespace adanet {

std::vector<std::uint32_t> group_numbers(std::span<const Table> tables, const std::string& column) {
  std::unordered_map<std::string_view, std::uint32_t> known;
  std::vector<std::uint32_t> numbers;
  for (const Table& table : tables) {
    const Column& cells = table.column(column);
    for (std::size_t row = 0; row < table.rows(); ++row) {
      if (cells.text(row).empty())
        table.refuse(cells, row, "splits the rows, but this cell is empty; give every row a value");
      numbers.push_back(known.try_emplace(cells.text(row), static_cast<std::uint32_t>(known.size())).first->second);
    }
  }
  return numbers;
}

std::vector<std::uint32_t> time_ranks(std::span<const Table> tables, const std::string& column) {
  const Table& training = tables.front();
  const Census numbers = NumberSurvey(training, training.column(column)).census();
  const bool has_dates = training.column(column).type == Column::Type::timestamp || numbers.failed > numbers.passed;
  DateStyle style{.last_short_year = last_short_year_of(training.column(column))};
  std::vector<double> times;
  for (const Table& table : tables) {
    const Column& cells = table.column(column);
    if (has_dates && cells.type == Column::Type::number)
      table.refuse(cells, 0, "holds dates in the training table, but numbers here");
    if (has_dates) style = date_style_of(table, cells).or_else(style);
    const std::vector<double> own = has_dates ? read_days(table, cells, style) : numbers_in(table, cells, "correct it");
    for (std::size_t row = 0; row < own.size(); ++row) {
      if (std::isnan(own[row]))
        table.refuse(cells, row, "splits the rows, but this cell gives no time; give every row one");
    }
    times.insert(times.end(), own.begin(), own.end());
  }
  std::vector<double> sorted = times;
  std::ranges::sort(sorted);
  std::vector<std::uint32_t> ranks(times.size());
  std::ranges::transform(times, ranks.begin(), [&](double time) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(sorted, time) - sorted.begin());
  });
  return ranks;
}

}  // namespace adanet
