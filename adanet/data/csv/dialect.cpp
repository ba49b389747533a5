#include "adanet/data/csv/dialect.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <map>
#include <tuple>

#include "adanet/data/cells/numbers.h"
#include "adanet/data/limits.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

/// In the order of `Separator`, after `infer`.
constexpr std::string_view separators = ",;\t| ";

// Files with tabs or pipes often leave quote marks as they are. Read as quoting, those break rows or swallow them.
bool quotes_are_text(std::string_view text, bool is_all, char separator) {
  if ((separator != '\t' && separator != '|') || text.find('"') == std::string_view::npos) return false;
  constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
  const Sample plain(text, is_all, {separator, false}, all);
  const Sample quoted(text, is_all, {separator, true}, all);
  const std::size_t width = plain.width();
  const auto odd = [&](const Sample& sample) { return sample.records.size() - sample.count_of_width(width); };
  return odd(plain) <= odd(quoted) && (quoted.has_fault || plain.records.size() > quoted.records.size());
}

/// The most expected names in one of the first records, and whether a record with so many could head the others.
std::pair<std::size_t, bool> best_names(const Sample& sample, const ExpectedNames& expected) {
  constexpr std::size_t searched = 30;
  const std::size_t width = sample.width();
  std::pair<std::size_t, bool> best;
  for (const Sample::Record& record : std::span(sample.records).first(std::min(searched, sample.records.size()))) {
    const std::size_t names = record.cells.size() > 1 ? columns_named_in(record, expected).size() : 0;
    if (names > 0) best = std::max(best, {names, record.extent() <= width + (record.cells[0] == "#" ? 1 : 0)});
  }
  return best;
}

/// Leaves out what follows a table with the expected names, if that has more lines than the table.
void drop_long_notes(Sample& sample, const ExpectedNames& expected) {
  std::vector<Sample::Record>& records = sample.records;
  const std::size_t width = records.empty() ? 0 : records.front().cells.size();
  if (width < 2 || 2 * sample.count_of_width(width) >= records.size()) return;
  const auto end = std::ranges::find_if(records, [&](const Sample::Record& row) { return row.cells.size() != width; });
  if (end - records.begin() > 5 && !columns_named_in(records.front(), expected).empty())
    records.erase(end, records.end());
}

bool has_only_numbers(const Sample& sample) {
  const auto records = std::span(sample.records).first(std::min<std::size_t>(sample.records.size(), 20));
  return std::ranges::all_of(records, [](const Sample::Record& record) {
    return record.cells.size() > 1 && std::ranges::all_of(record.cells, [](std::string_view cell) {
             return looks_like_number(cell) || is_missing_word(cell);
           });
  });
}

char infer_separator(std::string_view text, bool is_all, bool quotes, const ExpectedNames& expected) {
  char best = Dialect::none;
  std::tuple<std::size_t, bool, bool, bool, double, bool, std::size_t> best_merit;
  for (const char separator : separators) {
    constexpr std::size_t validated = 100;
    Sample sample(text, is_all, {separator, quotes}, validated);
    if (sample.has_fault) sample = Sample(text, is_all, {separator, false}, validated);
    drop_long_notes(sample, expected);
    const std::size_t width = sample.width();
    if (width < 2) continue;
    const double share = static_cast<double>(sample.count_of_width(width)) / static_cast<double>(sample.records.size());
    const bool blanks = separator == Dialect::blanks;  // which any text has
    const auto [names, names_fit] = share >= 0.5 ? best_names(sample, expected) : std::pair<std::size_t, bool>();
    if (blanks && names == 0 && (share < 0.8 || sample.records.front().cells.size() != width)) continue;
    // Commas in every row of a file that tabs or semicolons split as well are decimal commas.
    const std::tuple merit(names, names_fit, has_only_numbers(sample), !blanks && share >= 0.5, share,
                           separator == '\t' || separator == ';', width);
    if (merit > best_merit) std::tie(best, best_merit) = std::pair(separator, merit);
  }
  // A first line that is just the name heads a table of one column, unless it is a title and a later row has the name.
  const Sample lines(text, is_all, {Dialect::none, quotes}, 1);
  const bool is_just_name =
      expected.size() == 1 && !lines.records.empty() && expected.contains(loose_key(lines.records[0].cells[0]));
  return is_just_name && (best == Dialect::blanks || std::get<0>(best_merit) == 0) ? Dialect::none : best;
}

}  // namespace

std::size_t Sample::Record::filled() const {
  return cells.size() - static_cast<std::size_t>(std::ranges::count_if(cells, &std::string_view::empty));
}

std::size_t Sample::Record::extent() const {
  std::size_t count = cells.size();
  while (count > 0 && cells[count - 1].empty()) --count;
  return count;
}

Sample::Sample(std::string_view text, bool is_all, Dialect dialect, std::size_t most_records, Faults faults) {
  RecordSplitter splitter(dialect);
  const auto is_in_text = [&](std::string_view cell) {
    return std::less_equal()(text.data(), cell.data()) && std::less()(cell.data(), text.data() + text.size());
  };
  std::size_t cells = 0;
  for (Record next; next.offset < text.size() && records.size() < most_records && cells < 10 * most_file_columns;) {
    if (splitter.dialect().quotes != dialect.quotes) splitter = RecordSplitter(dialect);
    RecordSplitter::Outcome outcome = splitter.split(text.substr(next.offset), is_all);
    if (outcome != RecordSplitter::Outcome::record && faults == Faults::pass) {
      splitter = RecordSplitter({dialect.separator, false});
      outcome = splitter.split(text.substr(next.offset), is_all);
    }
    if (outcome != RecordSplitter::Outcome::record) {
      has_fault = outcome != RecordSplitter::Outcome::needs_more_text;
      break;
    }
    if (!std::ranges::all_of(splitter.cells(), &std::string_view::empty)) {
      Record& record = records.emplace_back(next);
      record.lines = splitter.lines();
      record.cells.reserve(splitter.cells().size());
      for (const std::string_view cell : splitter.cells()) {
        record.cells.push_back(cell.empty() || is_in_text(cell) ? cell
                                                                : std::string_view(rewritten_.emplace_back(cell)));
      }
      cells += record.cells.size();
    }
    next.offset += splitter.bytes();
    next.lines_before += splitter.lines();
  }
}

std::size_t Sample::width() const {
  std::map<std::size_t, std::size_t> counts;
  for (const Record& record : records) ++counts[record.cells.size()];
  std::size_t commonest = 0;
  for (const Record& record : records) {  // a tie goes to the earlier, unless that is one cell, as a title is
    const std::size_t cells = record.cells.size();
    if (counts[cells] > counts[commonest] || (counts[cells] == counts[commonest] && commonest == 1)) commonest = cells;
  }
  return commonest;
}

std::size_t Sample::count_of_width(std::size_t cells) const {
  return static_cast<std::size_t>(
      std::ranges::count_if(records, [&](const Record& record) { return record.cells.size() == cells; }));
}

std::vector<std::size_t> columns_named_in(const Sample::Record& record, const ExpectedNames& expected) {
  // Most cells are numbers, and few names are.
  const auto first_digit = expected.lower_bound("0");
  const bool has_numeric_names = first_digit != expected.end() && first_digit->front() <= '9';
  std::vector<std::size_t> columns;
  std::set<std::string> found;
  for (std::size_t i = 0; i < record.cells.size() && !expected.empty(); ++i) {
    const std::string_view cell = record.cells[i];
    if (cell.empty() || (!has_numeric_names && cell.front() >= '0' && cell.front() <= '9')) continue;
    std::string key = loose_key(cell);
    if (expected.contains(key) && found.insert(std::move(key)).second) columns.push_back(i);
  }
  return columns;
}

std::string possible_separators(const FileFormat& format) {
  if (format.separator == Separator::infer) return std::string(separators);
  return {separators[static_cast<std::size_t>(format.separator) - 1]};
}

Dialect infer_dialect(std::string_view text, bool is_all, const FileFormat& format, const ExpectedNames& expected) {
  const char separator = format.separator == Separator::infer
                             ? infer_separator(text, is_all, format.quotes.value_or(true), expected)
                             : possible_separators(format).front();
  return {separator, format.quotes ? *format.quotes : !quotes_are_text(text, is_all, separator)};
}

}  // namespace adanet
