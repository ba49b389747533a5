#include "adanet/data/infer/identifiers.h"

#include <algorithm>
#include <cmath>

#include "adanet/data/cells/dates.h"
#include "adanet/text/text.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

/// The words of a column's name, in any of the styles order_no, OrderNo and Order #.
class NameWords {
 public:
  using Choices = std::initializer_list<std::string_view>;

  explicit NameWords(std::string_view name) {
    std::string spaced;
    for (const char letter : name) {
      if (letter != ascii_lower(letter) && !spaced.empty() && spaced.back() >= 'a' && spaced.back() <= 'z')
        spaced += ' ';
      spaced += letter == '#' ? " no" : std::string(1, letter);
    }
    words_ = split_words(spaced);
    if (words_.empty()) words_.emplace_back();
    if (std::string& last = words_.back(); last.starts_with("id") && parse_number(last.substr(2))) last = "id";  // ID2
  }

  bool is(Choices choices) const { return words_.size() == 1 && ends_with(choices); }
  bool starts_with(std::string_view word) const { return words_.front() == word; }
  bool ends_with(Choices choices) const { return std::ranges::count(choices, words_.back()) > 0; }
  bool has(Choices choices) const { return std::ranges::find_first_of(words_, choices) != words_.end(); }
  /// Such as `customerid`, but also `paid`.
  bool ends_in_letters(Choices choices) const {
    return std::ranges::any_of(choices, [&](std::string_view ending) { return words_.back().ends_with(ending); });
  }
  /// Such as `lines_of_code` and `pupils_in_class`.
  bool is_of_amount() const { return has({"of", "per"}) || (has({"in"}) && !ends_with({"id"})); }

 private:
  std::vector<std::string> words_;
};

bool names_identifier(const NameWords& name) {
  return name.starts_with("id") || name.ends_with({"id", "uid", "key", "pk", "no", "nr", "idx", "row"}) ||
         name.is({"index", "number", "num", "record", "serial", "seq", "rownames"});
}

/// A Reynolds number is a measurement, and so may be the amount of an order.
bool may_name_identifier(const NameWords& name) {
  return name.ends_with({"number", "num", "code", "ref"}) ||
         name.is({"account", "case", "client", "customer", "employee", "invoice", "member", "order", "patient",
                  "participant", "respondent", "student", "subject", "ticket", "transaction", "user"});
}

bool names_time(const NameWords& name) {
  return name.has({"t",     "time",    "timestamp", "date",   "period",  "age",    "year",
                   "years", "quarter", "month",     "months", "week",    "weeks",  "day",
                   "days",  "hour",    "hours",     "minute", "minutes", "second", "seconds"});
}

/// So few may all differ by chance.
constexpr std::size_t fewest_rows = 20;

// A few repeats are rows that were entered twice.
bool nearly_all_differ(std::size_t distinct, std::size_t filled) {
  return filled > fewest_rows && 10 * distinct >= 9 * filled;
}

// Lines count as well as rows, because rows may have been left out since.
bool mostly_steps_by_one(const Table& table, std::span<const double> values) {
  std::size_t steps = 0;
  std::size_t ones = 0;
  for (std::size_t row = 1; row < values.size(); ++row) {
    const double step = std::abs(values[row] - values[row - 1]);
    steps += std::isnan(step) ? 0 : 1;
    ones += step == 1 || step == static_cast<double>(table.lines[row] - table.lines[row - 1]) ? 1 : 0;
  }
  return 4 * ones > 3 * steps;
}

/// How a column's sorted whole numbers follow one another. Measurements repeat about half as often as they adjoin.
struct Spacing {
  std::size_t repeats = 0;
  std::size_t neighbours = 0;

  explicit Spacing(std::span<const double> sorted) {
    for (std::size_t i = 1; i < sorted.size(); ++i) {
      repeats += sorted[i] == sorted[i - 1] ? 1 : 0;
      neighbours += sorted[i] == sorted[i - 1] + 1 ? 1 : 0;
    }
  }
  bool repeats_by_chance() const { return repeats > 1 && 6 * repeats > neighbours && repeats < 2 * neighbours; }
  bool avoids_repeats() const { return neighbours > 10 + 6 * repeats; }
};

bool is_compact_date(double number) {
  return number > 1900'00'00 && number < 2100'00'00 && parse_date(std::to_string(std::lround(number))).is_date();
}

/// Counters start at 0 or 1, or at a thousand or more. Not so dates, Unix times and most grids of a measurement.
bool has_range_of_counter(double least, double greatest) {
  const bool are_years = least >= 1500 && greatest <= 2200;
  const bool are_dates = is_compact_date(least) && is_compact_date(greatest);
  return least < 10 || (least >= 1000 && least < 1e9 && !are_years && !are_dates);
}

}  // namespace

bool is_numeric_identifier(const Table& table, const Column& column, std::span<const double> values) {
  if (std::ranges::any_of(values, [](double value) { return value > std::floor(value); })) return false;
  if (column.name.starts_with("Unnamed: 0") || (table.has_unnamed_index && column.name == positional_name(0)))
    return true;
  const NameWords name(column.name);
  const bool is_named = !name.is_of_amount() && names_identifier(name);
  const bool may_be_named = !name.is_of_amount() && may_name_identifier(name);
  const bool has_ending = name.ends_in_letters({"id", "key", "no", "nr", "num", "number", "nummer", "index"});
  const bool counts = mostly_steps_by_one(table, values);
  if (!is_named && !may_be_named && !has_ending && !counts) return false;

  std::vector<double> sorted(values.begin(), values.end());
  std::erase_if(sorted, [](double value) { return std::isnan(value); });
  const bool is_in_order = std::ranges::is_sorted(sorted);
  const std::size_t filled = sorted.size();
  std::ranges::sort(sorted);
  const Spacing spacing(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  // Under this name they are no amounts, and they recur too seldom to be categories.
  if (is_named && name.ends_with({"id", "uid"}) && filled > fewest_rows && 3 * sorted.size() > filled) return true;
  if (!nearly_all_differ(sorted.size(), filled)) return false;
  const double least = sorted.front();
  const double greatest = sorted.back();
  if (!name.has({"id", "key"}) && (least < 0 || names_time(name) || spacing.repeats_by_chance())) return false;

  const bool is_dense = greatest - least < 20 * static_cast<double>(filled);
  const bool has_one_width = least >= 1000 && std::floor(std::log10(least)) == std::floor(std::log10(greatest));
  if (is_named || (may_be_named && (is_dense || has_one_width))) return true;
  return has_range_of_counter(least, greatest) &&
         (counts || (has_ending && is_dense && (is_in_order || spacing.avoids_repeats())));
}

bool is_text_identifier(const Table& table, const Column& column) {
  const std::vector<std::size_t> counts = column.counts();
  std::size_t distinct = 0;
  std::size_t filled = 0;
  for (std::size_t code = 0; code < counts.size(); ++code) {
    if (table.is_missing(column.spellings[code])) continue;
    ++distinct;
    filled += counts[code];
  }
  return nearly_all_differ(distinct, filled);
}

bool is_named_as_time(std::string_view name) { return names_time(NameWords(name)); }

bool is_named_as_code(std::string_view name) {
  const NameWords words(name);
  return !words.is_of_amount() && words.ends_with({"id", "code", "zip", "zipcode", "postcode", "sku"});
}

bool is_named_as_classes(std::string_view name) {
  const NameWords words(name);
  return is_named_as_code(name) || (!words.is_of_amount() && words.ends_with({"category", "class", "status"}));
}

}  // namespace adanet
