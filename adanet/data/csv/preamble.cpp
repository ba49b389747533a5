#include "adanet/data/csv/preamble.h"

#include <algorithm>
#include <deque>
#include <iterator>

#include "adanet/data/csv/header.h"
#include "adanet/data/csv/row_pattern.h"

namespace adanet {
namespace {

using Line = Sample::Record;
using Lines = std::span<const Line>;

constexpr std::size_t most_searched_records = 5000;
/// How many lines under a header show whether they are its rows.
constexpr std::size_t validated_rows = 20;

bool is_remark(const Line& line) { return line.cells.front().starts_with('#'); }
bool has_value(const Line& line) { return std::ranges::any_of(line.cells, is_value); }
bool is_about_as_wide(const Line& line, std::size_t width) {
  return line.extent() <= width + 1 && width <= line.cells.size() + 1;
}

bool adjoin(const Line& above, const Line& below) { return above.lines_before + above.lines == below.lines_before; }

/// A line that has some of the expected names, and rows under it.
struct Heading {
  /// From it on.
  Lines lines;
  char separator = ',';
  std::vector<std::size_t> named_columns;
  /// That of its rows.
  std::size_t width = 0;

  const Line& line() const { return lines.front(); }
};

/// The width of most of the first lines, or 0.
std::size_t steady_width(Lines lines) {
  const bool is_short = lines.size() <= validated_rows;  // and so may be notes in good part
  lines = lines.first(std::min(lines.size(), validated_rows));
  for (const Line& first : lines.first(std::min<std::size_t>(lines.size(), 5))) {
    const std::size_t width = first.cells.size();
    const auto same = static_cast<std::size_t>(
        std::ranges::count_if(lines, [&](const Line& line) { return line.cells.size() == width; }));
    if (4 * same >= (is_short ? 2 : 3) * lines.size()) return width;
  }
  return 0;
}

std::optional<Heading> heading_at(Lines all, std::size_t position, char separator, const ExpectedNames& expected) {
  Heading heading{.lines = all.subspan(position), .separator = separator};
  const Line& line = heading.line();
  const Lines rows = heading.lines.subspan(1);
  if (line.filled() < 2 && separator != Dialect::none) return std::nullopt;
  heading.named_columns = columns_named_in(line, expected);
  if (heading.named_columns.empty()) return std::nullopt;
  heading.width = steady_width(rows);
  if (heading.width < std::min<std::size_t>(line.cells.size(), 2) || !is_about_as_wide(line, heading.width)) {
    return std::nullopt;
  }
  if (2 * line.filled() <= rows[std::min(rows.size() - 1, validated_rows / 2)].filled()) return std::nullopt;
  // Under a line like itself, it may be a row that has a name among its cells.
  const bool may_be_row = position > 0 && !is_remark(all[position - 1]) &&
                          all[position - 1].cells.size() == heading.width &&
                          2 * all[position - 1].filled() > line.filled();
  if (!names_a_column(heading.lines.first(std::min(heading.lines.size(), validated_rows)), expected, may_be_row)) {
    return std::nullopt;
  }
  const bool is_name_a_word = !is_value(line.cells[heading.named_columns.front()]);
  if (((may_be_row && is_name_a_word) || separator == Dialect::none) && !has_word_over_values(heading.lines))
    return std::nullopt;
  return heading;
}

/// A preamble may mention a name too, in a title or in a list of the columns.
bool supersedes(const Heading& later, const Heading& earlier) {
  if (later.named_columns.size() != earlier.named_columns.size()) {
    return later.named_columns.size() > earlier.named_columns.size();
  }
  if (later.separator == Dialect::none || later.line().offset == earlier.line().offset) return false;
  if (earlier.separator == Dialect::none) return true;
  const auto is_before = [&](const Line& line) { return line.offset < later.line().offset; };
  const Lines between(earlier.lines.begin(), std::ranges::partition_point(earlier.lines, is_before));
  // Keys and values may look like a short table, but a blank line and a fuller header follow them.
  if (between.size() < validated_rows / 2 && later.line().filled() > earlier.line().filled() &&
      later.separator == earlier.separator && !adjoin(between.back(), later.line()))
    return true;
  const bool has_rows = between.size() > 1 && has_word_over_values(between);
  // A survey's questions repeat some of the names above them.
  const bool repeats_names = later.named_columns == earlier.named_columns && later.separator == earlier.separator &&
                             later.line().filled() <= earlier.line().filled() && between.size() < 3 &&
                             earlier.line().cells.size() == later.line().cells.size() &&
                             later.separator != Dialect::blanks;
  return !has_rows && !repeats_names && later.line().cells != earlier.line().cells && has_word_over_values(later.lines);
}

/// Whether no line further down could be a better header.
bool is_settled(const Heading& heading, const ExpectedNames& expected) {
  return heading.named_columns.size() >= expected.size() && heading.lines.size() > validated_rows &&
         has_word_over_values(heading.lines.first(validated_rows)) &&
         heading.lines[validated_rows].lines_before == heading.line().lines_before + validated_rows;
}

std::vector<Heading> headings_in(Lines lines, char separator, const ExpectedNames& expected) {
  std::vector<Heading> headings;
  for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
    std::optional<Heading> heading = heading_at(lines, i, separator, expected);
    if (!heading) continue;
    headings.push_back(std::move(*heading));
    if (is_settled(headings.back(), expected)) break;
  }
  return headings;
}

/// Nearly every file does, which its first lines are enough to show.
bool starts_with_table(std::string_view text, bool is_all, Dialect dialect, const ExpectedNames& expected) {
  const Sample sample(text, is_all, dialect, 100);
  const Lines lines = sample.records;
  if (lines.empty() || is_remark(lines[0]) || lines[0].filled() < 2 ||
      sample.count_of_width(lines[0].cells.size()) < lines.size()) {
    return false;
  }
  const auto has_names = [&](const Line& line) { return !columns_named_in(line, expected).empty(); };
  return (is_by_position(expected) || has_names(lines[0])) && std::ranges::none_of(lines.subspan(1), has_names) &&
         (has_value(lines.back()) || !is_by_position(expected));
}

/// With no names to go by: how many lines come before those of one width. 0 if rows may be among them.
std::optional<std::size_t> lines_before_values(const Sample& sample, char separator, bool may_have_header) {
  const Lines lines = sample.records;
  for (std::size_t start = 0; start + 2 < lines.size(); ++start) {
    const std::size_t width = lines[start].cells.size();
    const auto is_row = [&](const Line& line) { return line.cells.size() == width && !is_remark(line); };
    const Lines rest = lines.subspan(start);
    if (width < 2 || !std::ranges::all_of(rest.first(std::min<std::size_t>(rest.size(), 5)), is_row)) continue;
    if (5 * static_cast<std::size_t>(std::ranges::count_if(rest, is_row)) < 4 * rest.size()) continue;
    if (!has_value(rest.back()) && !has_value(rest[rest.size() / 2]))
      return start == 0 ? std::optional(start) : std::nullopt;
    const auto is_broken_row = [&](const Line& line) {
      const auto values = static_cast<std::size_t>(std::ranges::count_if(line.cells, is_value));
      return !is_remark(line) && values > 0 && 2 * line.cells.size() > width &&
             (separator != Dialect::blanks || 2 * values >= line.cells.size());
    };
    if (std::ranges::any_of(lines.first(start), is_broken_row)) return 0;
    while (may_have_header && start > 0 && is_about_as_wide(lines[start - 1], width)) --start;
    return start == 0 ? 0 : lines[start].lines_before;
  }
  return std::nullopt;
}

}  // namespace

std::size_t count_preamble_lines(std::string_view text, bool is_all, const FileFormat& format,
                                 const ExpectedNames& expected) {
  for (const char separator : possible_separators(format)) {
    if (starts_with_table(text, is_all, {separator, format.quotes.value_or(true)}, expected)) return 0;
  }
  std::deque<Sample> samples;
  std::vector<Heading> headings;
  const std::string separators = possible_separators(format) + Dialect::none;
  for (const char separator : separators) {
    const Dialect dialect{separator, format.quotes.value_or(true)};
    const Lines lines =
        samples.emplace_back(text, is_all, dialect, most_searched_records, Sample::Faults::pass).records;
    if (format.header != false)
      std::ranges::move(headings_in(lines, separator, expected), std::back_inserter(headings));
  }
  std::ranges::stable_sort(headings, {}, [](const Heading& heading) { return heading.line().offset; });
  const Heading* best = nullptr;
  for (const Heading& heading : headings) {
    if (best == nullptr || supersedes(heading, *best)) best = &heading;
  }
  // Between blanks, any sentence in a lone column of text could have the column's name.
  const Lines whole_lines = samples.back().records;
  const bool starts_with_name = !whole_lines.empty() && !columns_named_in(whole_lines[0], expected).empty();
  const bool may_be_sentence =
      best == nullptr || (best->separator == Dialect::blanks && !has_word_over_values(best->lines));
  if (starts_with_name && may_be_sentence) return 0;
  if (best != nullptr) return best->line().lines_before;

  std::optional<std::size_t> fewest;
  const bool may_have_header = format.header.value_or(!is_by_position(expected));
  for (std::size_t i = 0; i + 1 < separators.size(); ++i) {
    const std::optional<std::size_t> count = lines_before_values(samples[i], separators[i], may_have_header);
    if (count && (!fewest || count < fewest)) fewest = count;
  }
  return fewest.value_or(0);
}

}  // namespace adanet
