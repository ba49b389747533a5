#include "adanet/data/columns/number_survey.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/data/cells/notation.h"
#include "adanet/data/cells/units.h"
#include "adanet/data/columns/spread.h"
#include "adanet/data/columns/symbol_tally.h"
#include "adanet/kernels/counting.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

/// How many times larger the one is than the other.
double ratio_between(double a, double b) { return a == 0 || b == 0 ? 1 : std::max(a / b, b / a); }

bool are_fractions(std::span<const double> numbers) {
  return 10 * kernels::count_beyond(numbers, 0, 2) <= count_values(numbers);
}

double greatest_size(std::span<const double> numbers) {
  double greatest = 0;
  for (const double number : numbers) greatest = std::max(greatest, std::abs(number));
  return greatest;
}

/// Where the fractions that could stand for such percentages end. Well short of 100%, a bare 1 is 1%.
double fractions_bound(double greatest_percentage) {
  const double fraction = greatest_percentage / 100;
  return fraction < 0.9 ? std::min(4 * fraction, 1.0) : 1.25 * fraction;
}

/// Numbers that lack the sign are either all fractions or all percentages, and the column is in its commoner form.
void fit_percentages(const SymbolTally& symbols, Notation& notation) {
  const SymbolTally::Cells& bare = symbols.bare();
  const std::vector<double> percentages = symbols.values_in(notation);
  const double bound = fractions_bound(greatest_size(percentages));
  const double greatest = greatest_size(bare.numbers);
  const double typical = typical_size(bare.numbers);
  const bool are_like_percentages =
      ratio_between(typical, typical_size(percentages)) < ratio_between(100 * typical, typical_size(percentages));
  if (are_like_percentages || greatest > std::max(2.0, bound)) return;
  if (greatest > 0 && 2 * bare.rows > symbols.rows()) {
    notation.unit.clear();
    notation.holds_fractions = true;
  } else {
    notation.fractions_below = std::max(bound, 1.25 * greatest);
  }
}

// Beside h:mm:ss, a stopwatch leaves out hours that are zero, and a timesheet seconds.
bool does_colon_follow_hours(const SymbolTally& symbols) {
  const std::vector<double>& short_forms = symbols.one_colon().numbers;
  const std::vector<double> others = symbols.values_in({.unit = "s"});
  if (short_forms.empty() || others.empty()) return false;
  if (greatest_size(short_forms) < 3600 && std::ranges::min(others) >= 3600) return false;
  const double as_minutes = typical_size(short_forms);
  return ratio_between(60 * as_minutes, typical_size(others)) < ratio_between(as_minutes, typical_size(others));
}

/// Gives the notation the one of the column's units in which its bare numbers are most like the others. False if they
/// are unlike them in each.
bool fit_unit_of_bare_numbers(const SymbolTally& symbols, const Unit& leading, Notation& notation) {
  const auto ratio_in = [&](std::string_view name) {
    Notation tried = notation;
    tried.unit = name;
    std::vector<double> values = symbols.values_in(tried);
    for (const double seconds : symbols.one_colon().numbers) {
      values.push_back(value_in(tried, {seconds, "s", Amount::Form::one_colon}).value_or(0));
    }
    return ratio_between(typical_size(symbols.bare().numbers), typical_size(values));
  };
  std::vector<std::string_view> names = symbols.units_of(leading.quantity);
  if (symbols.has_durations() && leading.quantity == "time") names.insert(names.end(), {"s", "min", "h"});
  notation.unit = std::ranges::min(names, {}, ratio_in);
  constexpr double most_ratio = 100;
  return ratio_in(notation.unit) < most_ratio;
}

// Such as 12B, 4th or 3+, which among a few other values is likelier a category's name.
bool may_be_category(const Amount& amount) {
  const bool is_capital = amount.symbol.size() == 1 && amount.symbol[0] >= 'A' && amount.symbol[0] <= 'Z';
  return amount.number == std::floor(amount.number) &&
         (amount.form == Amount::Form::bound ||
          (amount.form == Amount::Form::joined && (is_capital || meanings_of(amount.symbol).empty())));
}

}  // namespace

NumberSurvey::NumberSurvey(const Table& table, const Column& column)
    : table_(table), column_(column), notation_{.converts_units = true} {
  if (column.type == Column::Type::clock || column.type == Column::Type::duration) {
    notation_ = {.unit = "s", .converts_units = true};
    return;
  }
  if (!column.is_spelt()) {
    notation_.unit = column.writing.first_sign;
    notation_.holds_fractions = notation_.unit.empty() && are_fractions(column.numbers);
    if (notation_.unit == "%") notation_.fractions_below = fractions_bound(greatest_size(column.numbers));
    if (const auto meanings = meanings_of(notation_.unit); !meanings.empty()) notation_.unit = meanings.front()->name;
    return;
  }
  const SymbolTally symbols(table, column);
  notation_.unit = symbols.leading_unit();
  const Unit* const unit = unit_named(notation_.unit);
  if (notation_.unit.empty()) {
    notation_.holds_fractions = are_fractions(symbols.bare().numbers);
  } else if (notation_.unit == "%") {
    fit_percentages(symbols, notation_);
  } else if (unit != nullptr && !unit->is_currency() && !unit->is_multiplier()) {
    const bool is_time = unit->quantity == "time";
    notation_.colon_follows_hours = is_time && (unit->size >= 3600 || does_colon_follow_hours(symbols));
    if (greatest_size(symbols.bare().numbers) > 0) {
      is_scale_in_doubt_ = !fit_unit_of_bare_numbers(symbols, *unit, notation_);
    }
  }

  // Among many amounts, one in a foreign unit is a fault to be named. Among few, categories lose nothing.
  const bool has_many = symbols.distinct() > Census::most_categories;
  census_ = Census(table, column, [&](std::string_view cell) {
    if (parse_cell(cell)) return true;
    const std::optional<Amount> amount = parse_amount(cell);
    return amount && (value_in(notation_, *amount) || (has_many && has_sure_unit(*amount)));
  });
  const auto is_no_category = [](std::string_view cell) {
    return !may_be_category(parse_amount(cell).value_or(Amount()));
  };
  holds_amounts_ = census_.is_values_and_missing() && !symbols.has_lettered_codes() &&
                   (has_many || Census(table, column, is_no_category).has_few_failures());
  notation_.words_are_missing = census_.failed > 0;
}

Notation NumberSurvey::notation() const {
  if (is_scale_in_doubt_) {
    const auto is_bare = [&](std::uint32_t code) {
      const std::optional<Amount> amount = parse_amount(column_.spellings[code]);
      return amount && amount->symbol.empty() && amount->number != 0;
    };
    const auto row = static_cast<std::size_t>(std::ranges::find_if(column_.codes, is_bare) - column_.codes.begin());
    table_.refuse(
        column_, row,
        fmt::format("has {} with no unit, beside amounts in {} of quite another size; give each cell its unit",
                    in_quotes(column_.text(row)), notation_.unit));
  }
  Notation notation = notation_;
  notation.style = column_.style();
  return notation;
}

std::vector<double> numbers_in(const Table& table, const Column& column, std::string_view remedy) {
  const std::optional<Notation>& trained = column.writing.notation;
  if (trained || column.type == Column::Type::number)
    return table.numbers(column, trained.value_or(Notation()), remedy);
  Notation notation = NumberSurvey(table, column).notation();
  notation.words_are_missing = false;
  return table.numbers(column, notation, remedy);
}

}  // namespace adanet
