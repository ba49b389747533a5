#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "adanet/data/cells/amounts.h"
#include "adanet/data/cells/dates.h"
#include "adanet/data/columns/census.h"
#include "adanet/data/columns/date_column.h"
#include "adanet/data/columns/levels.h"
#include "adanet/data/columns/number_survey.h"
#include "adanet/data/columns/spread.h"
#include "adanet/data/columns/timestamps.h"
#include "adanet/data/infer/code_column.h"
#include "adanet/data/infer/identifiers.h"
#include "adanet/data/infer/infer.h"
#include "adanet/data/infer/vocabulary.h"
#include "adanet/data/split/sample_positions.h"
#include "adanet/text/text.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

using Features = std::vector<Feature>;

using Test = bool (*)(std::string_view);

bool is_amount(std::string_view cell) { return parse_cell(cell) || parse_amount(cell); }

bool is_date(std::string_view cell) { return parse_date(cell).is_date(); }
bool has_day_first(std::string_view cell) { return parse_date(cell).day_first.has_value(); }
bool is_clock(std::string_view cell) { return parse_clock(cell).has_value(); }

bool has_more_digits_than_letters(std::string_view cell) {
  const auto count = [&](char first, char last) {
    return std::ranges::count_if(cell,
                                 [&](char byte) { return ascii_lower(byte) >= first && ascii_lower(byte) <= last; });
  };
  return is_ascii(cell) && count('0', '9') > count('a', 'z');
}

// Numbers declare nothing: they may still be codes or an identifier.
std::optional<ColumnKind> declared_kind(const Column& column) {
  switch (column.type) {
    case Column::Type::category: return ColumnKind::categorical;
    case Column::Type::text: return ColumnKind::text;
    case Column::Type::timestamp:
    case Column::Type::clock: return ColumnKind::date;
    case Column::Type::duration: return ColumnKind::numeric;
    case Column::Type::string:
    case Column::Type::number: break;
  }
  return std::nullopt;
}

class ColumnReading {
 public:
  ColumnReading(const Table& table, const Column& column, Notices& notices)
      : table_(table), column_(column), notices_(notices) {}

  Features as(ColumnKind kind) const {
    switch (kind) {
      case ColumnKind::numeric: return amounts(NumberSurvey(table_, column_));
      case ColumnKind::date: return holds_clocks() ? clock() : date();
      case ColumnKind::text: return text();
      case ColumnKind::categorical: break;
    }
    return categorical();
  }

  Features inferred() const {
    if (holds_clocks()) return clock();
    Census numbers;
    if (may_hold(is_amount)) {
      const NumberSurvey survey(table_, column_);
      if (survey.holds_amounts()) return amounts_or_codes(survey);
      numbers = survey.census();
    }
    if (is_mostly(is_date) && !may_lack_years(column_)) return date();
    if (std::optional<std::string> notice = near_miss(numbers)) {
      notices_.push_back(std::move(*notice));
    } else if (is_free_text(column_)) {
      note_digits_in_text();
      return text();
    }
    return is_text_identifier(table_, column_) ? drop_identifier() : categorical();
  }

 private:
  /// False if a sample shows that too few of very many different cells pass for that to decide anything.
  bool may_hold(Test test) const {
    constexpr std::size_t enough_rows = 500;
    if (column_.spellings.size() <= many_spellings) return true;
    std::size_t filled = 0;
    for (const Row row : sample_positions(table_.rows(), 4 * enough_rows)) {
      if (table_.is_missing(column_.text(row))) continue;
      if (test(column_.text(row))) return true;
      ++filled;
    }
    return filled < enough_rows;
  }

  Census census_of(Test test) const { return may_hold(test) ? Census(table_, column_, test) : Census(); }

  bool is_mostly(Test test) const { return may_hold(test) && Census(table_, column_, test).is_values_and_missing(); }

  // 08.10.24 is a date, but 08.15.24 is a time unless the spec says that months come first.
  bool holds_clocks() const {
    if (column_.type == Column::Type::clock) return true;
    const Census clocks = census_of(is_clock);
    if (clocks.passed == 0 || !clocks.is_values_and_missing()) return false;
    return !shows_durations(column_) &&
           !is_mostly(table_.date_order == DateOrder::month_first ? is_date : has_day_first);
  }

  std::vector<double> numbers(const Notation& notation) const {
    return table_.numbers(column_, notation,
                          "correct it, list it in data.missing, or make the column categorical in data.types");
  }

  /// Where to find a cell that failed. Text that occurs once may be private, so its line stands for it.
  std::string example_from(const Census& census) const {
    const auto is_example = [&](std::uint32_t code) { return column_.spellings[code] == census.example; };
    const auto row = static_cast<std::size_t>(std::ranges::find_if(column_.codes, is_example) - column_.codes.begin());
    const bool recurs = std::ranges::count_if(column_.codes, is_example) > 1;
    return fmt::format("see {}{}", recurs ? in_quotes(census.example) + (table_.has_lines ? " on " : " at ") : "",
                       table_.place_of(row));
  }

  /// Returns whether the cells that failed are to be missing.
  bool note_words(const Census& census) const {
    if (census.failed == 0 || census.passed == 0) return false;
    notices_.push_back(fmt::format("column {} has text in {}, which is read as missing; {}", in_quotes(column_.name),
                                   counted(census.failed, "row"), example_from(census)));
    return true;
  }

  Features drop(std::string_view reason) const {
    notices_.push_back(fmt::format("column {} is left out: {}", in_quotes(column_.name), reason));
    return {};
  }

  Features drop_identifier() const {
    return drop("it looks like an identifier; to keep it, give its type in data.types");
  }

  /// Nothing if the values are all alike.
  std::optional<Feature> number_feature(std::span<const double> values, Part part) const {
    const auto first = std::ranges::find_if(values, [](double value) { return !std::isnan(value); });
    const bool varies =
        std::any_of(first, values.end(), [&](double value) { return value < *first || value > *first; });
    const bool has_missing = count_values(values) < values.size();
    const bool first_part = part == Part::whole || part == Part::days || part == Part::clock;
    if (first == values.end() || (!varies && !(has_missing && first_part))) return std::nullopt;
    Feature feature{.name = column_.name, .has_missing = has_missing, .part = part};
    if (first_part) feature.offset = centring_offset(values);
    if (part == Part::whole) feature.magnitude = magnitude_of(values, feature.offset);
    return feature;
  }

  Features numeric(std::span<const double> values, Part part, const Notation& notation) const {
    std::optional<Feature> feature = number_feature(values, part);
    if (!feature) return drop(std::isnan(values.front()) ? "it is empty" : "it has one value");
    feature->notation = notation;
    feature->notation.words_are_missing |= column_.writing.has_lost_text;
    return {*feature};
  }

  Features amounts(const NumberSurvey& survey) const {
    Notation notation = survey.notation();
    notation.words_are_missing = note_words(survey.census());
    return numeric(numbers(notation), Part::whole, notation);
  }

  Features amounts_or_codes(const NumberSurvey& survey) const {
    const Notation notation = survey.notation();
    const bool are_plain = column_.type == Column::Type::number;
    const std::vector<double> parsed = are_plain ? std::vector<double>() : numbers(notation);
    const std::span<const double> values = are_plain ? column_.numbers : parsed;
    if (const auto codes = as_codes(table_, column_, values))
      return ColumnReading(table_, *codes, notices_).categorical();
    const bool has_unit = !notation.unit.empty() && !is_named_as_code(column_.name);  // 1001A is no current
    if (!has_unit && is_numeric_identifier(table_, column_, values)) return drop_identifier();
    note_words(survey.census());
    return numeric(values, Part::whole, notation);
  }

  Features clock() const {
    const Notation notation{.words_are_missing = note_words(Census(table_, column_, is_clock))};
    return numeric(read_clocks(table_, column_, notation), Part::clock, notation);
  }

  Features date() const {
    const Notation notation{.words_are_missing = note_words(Census(table_, column_, is_date))};
    const DateStyle style = date_style_of(table_, column_).or_else({.last_short_year = last_short_year_of(column_)});
    const std::vector<double> days = read_days(table_, column_, style, notation);
    Features features = numeric(days, Part::days, notation);
    if (features.empty()) return features;
    if (auto notice = century_notice(column_, days)) notices_.push_back(std::move(*notice));
    std::vector<double> values(days.size());
    for (const Part part : {Part::month, Part::day, Part::weekday, Part::hour}) {
      std::ranges::transform(days, values.begin(), [part](double day) { return date_part(day, part); });
      if (auto feature = number_feature(values, part)) features.push_back(std::move(*feature));
    }
    const Zones zones = zones_of(column_);
    for (Feature& feature : features) {
      feature.dates = style;
      feature.zones = zones;
    }
    return features;
  }

  Features text() const {
    const Features features = text_features(column_);
    return features.empty() ? drop("no word in its text recurs") : features;
  }

  Features categorical() const {
    if (column_.spellings.size() == 1) return drop("it has one value");
    std::vector<Level> levels = levels_of(table_, column_, notices_);
    // One that occurs once teaches nothing, and may be somebody's name or address.
    std::erase_if(levels, [](const Level& level) { return level.rows == 1; });
    if (levels.empty()) return drop("none of its values recurs");
    if (levels.front().rows == table_.rows()) return drop("it has one value");
    std::ranges::sort(levels, [](const Level& a, const Level& b) {
      return a.rows != b.rows ? a.rows > b.rows : a.spelling < b.spelling;
    });
    Feature feature{.name = column_.name, .type = ColumnType::categorical};
    std::size_t rows = 0;
    for (Level& level : levels) {
      feature.levels.push_back(std::move(level.spelling));
      rows += level.rows;
    }
    feature.has_missing = rows < table_.rows();
    return {feature};
  }

  /// A notice if the column was probably meant to be numbers or dates.
  std::optional<std::string> near_miss(const Census& numbers) const {
    for (const auto& [census, kind] : {std::pair(numbers, "numbers"), {census_of(is_date), "dates"}}) {
      if (census.distinct_passed <= Census::most_categories || census.failed == 0 ||
          3 * census.passed < 2 * census.failed)
        continue;
      return fmt::format(
          "column {} is not read as {}, because of other text in {}; {}, and if such cells are missing, give the "
          "column's "
          "type in data.types",
          in_quotes(column_.name), kind, counted(census.failed, "row"), example_from(census));
    }
    if (const Census census = census_of(is_partial_date); census.distinct_passed > 1 && census.nearly_all()) {
      return fmt::format(
          "column {} is not read as dates, because the number in {} may be a day or a year; give years four digits, "
          "or make the column categorical in data.types",
          in_quotes(column_.name), in_quotes(*std::ranges::find_if(column_.spellings, is_partial_date)));
    }
    return std::nullopt;
  }

  // Such cells are likely amounts or dates in a form that is not known.
  void note_digits_in_text() const {
    if (const Census census(table_, column_, has_more_digits_than_letters); census.passed <= census.failed) return;
    notices_.push_back(fmt::format(
        "column {} is read as words, though it is mostly digits, as in {}; if it has numbers or dates, write them "
        "plainly",
        in_quotes(column_.name), in_quotes(*std::ranges::find_if(column_.spellings, has_more_digits_than_letters))));
  }

  const Table& table_;
  const Column& column_;
  Notices& notices_;
};

}  // namespace

std::vector<Feature> infer_features(const Table& table, const Column& column, std::optional<ColumnKind> kind,
                                    Notices& notices) {
  const ColumnReading reading(table, column, notices);
  if (!kind) kind = declared_kind(column);
  return kind ? reading.as(*kind) : reading.inferred();
}

}  // namespace adanet
