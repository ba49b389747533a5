#include "adanet/data/csv/second_header.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/data/csv/odd_rows.h"
#include "adanet/text/text.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

constexpr std::size_t most_second_headers = 4;

/// What a survey tool writes under a question, whose choices beside it may be numbers.
bool is_survey_mark(std::string_view cell) {
  return cell == "Response" || cell == "Open-Ended Response" || cell.starts_with("{\"ImportId\"");
}

/// Whether it is a unit, the name of a type, or what survey tools write under a question.
bool describes_a_column(std::string_view cell) {
  constexpr std::string_view words =
      "|string|str|text|object|int|integer|int64|float|float64|double|numeric|number|"
      "continuous|discrete|categorical|boolean|%|percent|$|€|£|usd|eur|gbp|mm|cm|m|km|mg|g|kg|t|ml|l|ms|s|min|h|days|"
      "years|°c|°f|degc|kw|kwh|ppm|";
  const auto is_within = [&](char opening, char closing) {
    return cell.starts_with(opening) && cell.ends_with(closing);
  };
  return is_within('(', ')') || is_within('[', ']') || is_within('<', '>') || is_survey_mark(cell) ||
         words.find(fmt::format("|{}|", loose_key(cell))) != std::string_view::npos;
}

/// Such as ($000) or 1000 EUR, which could pass for amounts.
bool gives_a_scale(std::string_view cell) {
  const std::size_t zeros = cell.find("000");
  return zeros != std::string_view::npos && !parse_number(cell) &&
         cell.find_first_of("23456789") == std::string_view::npos && cell.find('1', zeros) == std::string_view::npos &&
         (cell.starts_with('(') || cell.find(' ') != std::string_view::npos);
}

/// How a record that has no usual cell differs from the rows.
struct Strangeness {
  std::set<std::string_view> words_among_values;
  std::size_t new_levels = 0;
  std::size_t open_cells = 0;
  bool is_all_descriptions = true;
  /// Whether some cell is a description or a phrase.
  bool has_heading = false;
  /// That a row would have those new levels.
  double chance = 1;

  std::size_t odd_cells() const { return words_among_values.size() + new_levels; }
};

std::optional<Strangeness> strangeness_of(const Sample::Record& row, const RowPattern& pattern) {
  Strangeness found;
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const std::string_view cell = row.cells[i];
    if (pattern.column(i).has_only(cell) && pattern.column(i).recurs(cell)) continue;
    const bool is_scale = pattern.column(i).holds_only_values() && gives_a_scale(cell);
    const bool describes = is_scale || describes_a_column(cell);
    found.has_heading = found.has_heading || describes || count_words(cell) > 2;
    switch (is_scale ? ColumnPattern::Fit::word_among_values : pattern.column(i).fit(cell)) {
      case ColumnPattern::Fit::missing: continue;
      case ColumnPattern::Fit::usual: return std::nullopt;
      case ColumnPattern::Fit::open: found.open_cells += describes ? 0 : 1; break;
      case ColumnPattern::Fit::word_among_values: found.words_among_values.insert(cell); break;
      case ColumnPattern::Fit::new_level: ++found.new_levels; found.chance *= pattern.column(i).novelty();
    }
    found.is_all_descriptions = found.is_all_descriptions && describes;
  }
  return found;
}

bool is_second_header(const Sample::Record& row, const RowPattern& pattern, bool follows_another, bool may_be_new) {
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const ColumnPattern& column = pattern.column(i);
    if (row.cells[0].empty() && is_survey_mark(row.cells[i]) && column.has_many_cells() && !column.recurs(row.cells[i]))
      return true;
  }
  const std::optional<Strangeness> found = strangeness_of(row, pattern);
  if (!found) return false;
  const bool has_words = !found->words_among_values.empty();
  if (may_be_new && !found->has_heading && !(has_words && pattern.column(0).has_many_cells())) return false;
  if (pattern.width() == 1) return has_words && found->is_all_descriptions;
  if (pattern.is_parted_by_blanks() && !pattern.has_width(row.cells)) return has_words || found->odd_cells() > 1;
  if (follows_another && found->odd_cells() > 0 && found->open_cells == 0) return true;
  // A row may have one word, such as "absent", for all its numbers.
  if (has_words) {
    const bool may_be_code = found->words_among_values.begin()->find_first_of("0123456789") != std::string_view::npos;
    return found->odd_cells() > 1 || (found->open_cells == 0 && (!may_be_code || row.filled() > 1)) ||
           std::ranges::all_of(found->words_among_values, describes_a_column);
  }
  if (found->new_levels > 1 && found->chance < 0.002) return true;
  // A table of words may be too short to show which are usual.
  return found->is_all_descriptions && row.filled() > 1 &&
         std::ranges::any_of(row.cells, [](std::string_view cell) { return cell.ends_with("Response"); });
}

}  // namespace

std::size_t count_second_headers(std::span<const Sample::Record> rows, const RowPattern& pattern, bool may_be_new) {
  std::size_t count = 0;
  while (count < most_second_headers && count + 1 < rows.size() &&
         ((count > 0 && is_rule(rows[count].cells)) || is_second_header(rows[count], pattern, count > 0, may_be_new))) {
    ++count;
  }
  return count;
}

}  // namespace adanet
