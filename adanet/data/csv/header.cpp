#include "adanet/data/csv/header.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "adanet/data/cells/numbers.h"
#include "adanet/data/csv/row_pattern.h"
#include "adanet/data/table/table.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

using Record = Sample::Record;
using Records = std::span<const Record>;

constexpr std::size_t most_title_rows = 50;

// As a data frame's default names do, or years.
bool counts_up(const Record& row) {
  std::optional<double> previous;
  for (const std::string_view cell : std::span(row.cells).first(row.extent())) {
    const std::optional<double> number = parse_number(cell);
    if (previous && number != *previous + 1) return false;
    previous = number;
  }
  return true;
}

bool is_among_years(const Record& row, std::size_t i) {
  return parse_number(row.cells[i]) > 1000 && counts_up(row) && std::ranges::count_if(row.cells, is_value) > 1;
}

/// Whether someone who asks for it may be counting the columns of a file with no header.
bool could_be_position(std::string_view name, std::size_t width) {
  return name.find_first_not_of("0123456789") == std::string_view::npos &&
         parse_number(name) <= static_cast<double>(width);
}

bool looks_like_header(Records rows, const ExpectedNames& expected) {
  return has_word_over_values(rows) ||
         (!is_by_position(expected) && std::ranges::none_of(rows.front().cells, is_value));
}

}  // namespace

bool is_by_position(const ExpectedNames& expected) {
  return std::ranges::any_of(expected, [](const auto& name) { return name.starts_with("column "); });
}

bool has_word_over_values(Records rows) {
  rows = rows.first(std::min<std::size_t>(rows.size(), 50));
  for (std::size_t i = 0; i < rows[0].cells.size(); ++i) {
    if (!is_word(rows[0].cells[i])) continue;
    std::size_t values = 0;
    std::size_t words = 0;
    for (const Record& row : rows.subspan(1)) {
      if (i < row.cells.size() && !is_missing_word(row.cells[i])) ++(is_value(row.cells[i]) ? values : words);
    }
    if (values > 20 * words) return true;
  }
  return false;
}

bool names_a_column(Records rows, const ExpectedNames& expected, bool follows_full_row) {
  const Record& row = rows.front();
  const std::vector<std::size_t> named = columns_named_in(row, expected);
  return std::ranges::any_of(named, [&](std::size_t i) {
    const std::string_view cell = row.cells[i];
    const auto repeats = [&](const Record& other) { return i < other.cells.size() && other.cells[i] == cell; };
    if (follows_full_row && is_value(cell)) return is_among_years(row, i) && rows.size() > 1 && !counts_up(rows[1]);
    if (follows_full_row && std::ranges::any_of(rows.subspan(1), repeats)) return false;
    return !could_be_position(cell, row.cells.size()) || named.size() > 1 || counts_up(row) ||
           has_word_over_values(rows) || rows.size() == 1;
  });
}

TableStart find_table_start(const Sample& sample, const FileFormat& format, const ExpectedNames& expected) {
  const Records rows = sample.records;
  const std::size_t width = sample.width();
  const std::size_t searched = std::min(rows.size(), format.skip_lines ? 1 : most_title_rows);
  std::vector<std::size_t> fills(rows.size());
  std::ranges::transform(rows, fills.begin(), &Record::filled);
  std::ranges::sort(fills);
  const auto is_full = [&](const Record& row) { return 2 * row.filled() > fills[fills.size() / 2]; };

  std::optional<std::size_t> first_full;
  for (std::size_t i = 0; i < searched && format.header != false; ++i) {
    if (!is_full(rows[i])) continue;
    if (names_a_column(rows.subspan(i), expected, first_full.has_value())) return {i, true};
    if (!first_full && rows[i].cells.size() == width) first_full = i;
  }
  // A header that is narrower than its rows is no title. The rows will say what is wrong.
  if (format.header != false && names_a_column(rows, expected, false)) return {0, true};
  if (first_full && format.header.value_or(looks_like_header(rows.subspan(*first_full), expected))) {
    return {*first_full, true};
  }
  // A row of data may be mostly missing, and one that is broken must not pass for a title.
  std::size_t first = 0;
  while (first + 1 < searched && rows[first].cells.size() != width && !is_full(rows[first])) ++first;
  return {first, format.header.value_or(looks_like_header(rows.subspan(first), expected))};
}

bool has_default_names(const Record& row) { return row.cells.size() > 1 && row.cells[0] == "0" && counts_up(row); }

bool starts_with_comment_mark(const Record& header, Records rows) {
  const auto is_one_short = [&](const Record& row) { return row.cells.size() + 1 == header.cells.size(); };
  return header.cells[0] == "#" && !rows.empty() && std::ranges::all_of(rows, is_one_short);
}

bool has_row_names(Records rows, std::size_t header_cells, char separator, bool is_header_quoted) {
  if (rows.size() < 2 || (separator != '\t' && (separator != Dialect::blanks || !is_header_quoted))) return false;
  std::set<std::string_view> names;
  return std::ranges::all_of(rows, [&](const Record& row) {
    const bool is_fraction =
        row.cells[0].find_first_of(".,") != std::string_view::npos && looks_like_number(row.cells[0]);
    return (is_header_quoted || !is_fraction) && row.cells.size() == header_cells + 1 && !row.cells.back().empty() &&
           names.insert(row.cells[0]).second;
  });
}

std::vector<std::string> column_names(std::span<const std::string> header, const std::string& file, Notices& notices) {
  const std::set<std::string_view> written(header.begin(), header.end());
  std::map<std::string, std::size_t> uses;
  std::vector<std::string> names;
  for (const std::string& cell : header) {
    const std::string base = cell.empty() ? positional_name(names.size()) : cell;
    std::string& name = names.emplace_back(base);
    std::size_t& count = uses[base];
    if (++count == 1) continue;
    while (written.contains(name = fmt::format("{}_{}", base, count))) ++count;
    if (notices.size() < 10) {
      notices.push_back(fmt::format("{}: column {} repeats the name {}, so it is called {}", file, names.size(),
                                    in_quotes(base), in_quotes(name)));
    }
  }
  return names;
}

}  // namespace adanet
