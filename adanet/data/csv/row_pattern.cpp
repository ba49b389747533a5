#include "adanet/data/csv/row_pattern.h"

#include <algorithm>
#include <array>

#include "adanet/data/cells/numbers.h"
#include "adanet/data/csv/total_label.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

constexpr std::size_t most_pattern_cells = 20'000;
constexpr std::size_t fewest_pattern_rows = 20;

bool starts_with_amount(std::string_view cell) {
  const std::size_t start = cell.find_first_not_of("<>=~+-$. ");
  return start != std::string_view::npos && cell[start] >= '0' && cell[start] <= '9' && count_words(cell) < 4;
}

}  // namespace

std::size_t count_words(std::string_view cell) {
  std::size_t words = cell.empty() ? 0 : 1;
  for (std::size_t i = 1; i < cell.size(); ++i) words += cell[i - 1] == ' ' && cell[i] != ' ' ? 1 : 0;
  return words;
}

bool starts_like_note(std::string_view cell) {
  if (is_missing_word(cell)) return false;
  if (const std::string key = loose_key(cell.substr(0, 7)); key == "end of" || key == "eof" || key == "trailer")
    return true;
  constexpr std::array<std::string_view, 14> marks{"#", "*", "†",  "‡",  "©",   "※",   "¹",
                                                   "²", "³", "//", "% ", "---", "===", "___"};
  if (std::ranges::any_of(marks, [&](std::string_view mark) { return cell.starts_with(mark); })) return true;
  const std::string_view first = cell.substr(0, cell.find(' '));
  const bool goes_on = first.size() < cell.size();
  if (goes_on && first.size() <= 4 && (first.ends_with(')') || first.ends_with(']'))) return true;
  const std::size_t colon = cell.substr(0, 30).find(':');
  if (colon != std::string_view::npos && (colon + 1 == cell.size() || cell[colon + 1] == ' ')) return true;
  return cell.find("：") != std::string_view::npos || starts_with_note_word(cell);
}

bool starts_with_note_word(std::string_view cell) {
  constexpr std::array<std::string_view, 9> openings{"source",    "sources",   "note",     "notes",     "footnotes",
                                                     "copyright", "generated", "exported", "downloaded"};
  const std::string_view first = cell.substr(0, cell.find_first_of(" :"));
  return std::ranges::any_of(openings,
                             [&](std::string_view word) { return std::ranges::equal(first, word, {}, ascii_lower); });
}

void ColumnPattern::observe(std::string_view cell) {
  if (is_missing_word(cell)) return;
  if (is_value(cell)) {
    ++values_;
    return;
  }
  const std::size_t count = ++counts_[std::string(cell)];
  if (total_label_in(cell) && values_ > texts_) return;  // subtotals leave a column of years one of values
  ++(starts_with_amount(cell) ? amounts_ : texts_);
  if (count == 1) ++singletons_;
  if (count == 2 && singletons_ > 0) --singletons_;
  words_ += count_words(cell);
  most_words_ = std::max(most_words_, count_words(cell));
  longest_ = std::max(longest_, cell.size());
  if (starts_like_note(cell)) ++like_notes_;
}

// A few of the texts may be the very lines that are in doubt.
bool ColumnPattern::holds_values() const {
  const std::size_t numeric = values_ + amounts_;
  return numeric > 0 && numeric >= texts_ && texts_ <= 3 + numeric / 10;
}

bool ColumnPattern::recurs(std::string_view text) const {
  const auto found = counts_.find(text);
  return found != counts_.end() && found->second > 1;
}

double ColumnPattern::novelty() const {
  return static_cast<double>(std::max<std::size_t>(singletons_, 1)) /
         static_cast<double>(std::max<std::size_t>(cells(), 1));
}

bool ColumnPattern::is_prose_beside(std::string_view cell) const {
  const std::size_t words = count_words(cell);
  if (holds_values()) return words >= 3;
  const bool dwarfs_levels = novelty() < 0.1 && cell.size() > std::max<std::size_t>(2 * longest_, 10);
  return dwarfs_levels || (has_many_cells() && words > 2 * most_words_ && words >= 3);
}

ColumnPattern::Fit ColumnPattern::fit(std::string_view cell) const {
  if (is_missing_word(cell)) return Fit::missing;
  if (is_value(cell) || recurs(cell)) return Fit::usual;
  if (!holds_values()) return novelty() < 0.2 ? Fit::new_level : Fit::open;
  if (!starts_with_amount(cell)) return Fit::word_among_values;
  return amounts_ > values_ ? Fit::usual : Fit::open;
}

RowPattern::RowPattern(std::span<const Sample::Record> rows, std::size_t width, char separator)
    : columns_(width), separator_(separator) {
  const std::size_t most_rows = std::max(fewest_pattern_rows, most_pattern_cells / width);
  rows = rows.first(std::min(rows.size(), most_rows));
  for (const Sample::Record& row : rows) {
    if (row.extent() <= width && row.cells.front() != "#") filled_width_ = std::max(filled_width_, row.extent());
  }
  for (const Sample::Record& row : rows) {
    if (!has_width(row.cells) || (filled_width_ > 1 && row.filled() == 1)) continue;
    for (std::size_t i = 0; i < row.extent(); ++i) columns_[i].observe(row.cells[i]);
  }
}

bool RowPattern::has_width(std::span<const std::string_view> cells) const {
  return cells.size() >= filled_width_ &&
         std::ranges::all_of(cells.subspan(std::min(cells.size(), width())), &std::string_view::empty);
}

}  // namespace adanet
