#include "adanet/data/cells/dates.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <span>

#include "adanet/text/unicode.h"

namespace adanet {
namespace {

namespace chrono = std::chrono;

constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                  "may",       "june",     "july",     "august",
                                                  "september", "october",  "november", "december"};
constexpr std::array<std::string_view, 7> weekdays{"monday", "tuesday",  "wednesday", "thursday",
                                                   "friday", "saturday", "sunday"};
/// What may stand between such a name and a number.
constexpr std::string_view name_separators = " ,./-";

/// Takes parts off the front of a text in lower case.
class Scanner {
 public:
  struct Number {
    int value = 0;
    std::size_t digits = 0;
  };

  explicit Scanner(std::string_view text) : text_(text) {}

  std::string_view rest() const { return text_; }
  bool finished() const { return text_.empty(); }
  bool comes_next(char letter) const { return text_.starts_with(letter); }

  bool take(std::string_view word) {
    const bool found = text_.starts_with(word);
    if (found) text_.remove_prefix(word.size());
    return found;
  }

  /// The letter that was taken, or 0.
  char take_one_of(std::string_view letters) {
    const char next = finished() ? '\0' : text_.front();
    return letters.find(next) != std::string_view::npos && take({&next, 1}) ? next : '\0';
  }

  void skip(std::string_view letters) { text_.remove_prefix(std::min(text_.find_first_not_of(letters), text_.size())); }

  Number number(std::size_t most_digits = 8) {
    Number read;
    for (char digit = 0; read.digits < most_digits && (digit = take_one_of("0123456789")) != 0; ++read.digits) {
      read.value = read.value * 10 + (digit - '0');
    }
    return read;
  }

  double fraction() {
    double value = 0;
    double place = 1;
    for (char digit = 0; (digit = take_one_of("0123456789")) != 0;) value += (digit - '0') * (place /= 10);
    return value;
  }

  /// Takes one of the names, or its first three or more letters, and counts them from 1. 0 if there is none.
  int name(std::span<const std::string_view> names) {
    const std::string_view word = text_.substr(0, text_.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
    const auto found = std::ranges::find_if(names, [&](std::string_view each) { return each.starts_with(word); });
    return word.size() >= 3 && found != names.end() && take(word) ? static_cast<int>(found - names.begin()) + 1 : 0;
  }

 private:
  std::string_view text_;
};

using Number = Scanner::Number;

std::optional<double> take_clock(Scanner& scanner) {
  Number hours = scanner.number(2);
  const char separator = scanner.take_one_of(":.");
  const Number minutes = scanner.number(2);
  const bool has_seconds = separator != 0 && scanner.take({&separator, 1});
  const Number seconds = has_seconds ? scanner.number(2) : Number{0, 2};
  const double fraction = has_seconds && scanner.take_one_of(".,") != 0 ? scanner.fraction() : 0;
  if (hours.digits == 0 || separator == 0 || minutes.digits != 2 || seconds.digits != 2 ||
      (separator == '.' && !has_seconds)) {
    return std::nullopt;
  }
  scanner.skip(" ");
  scanner.take("\u202F");
  if (const bool afternoon = scanner.take("pm") || scanner.take("p.m.");
      afternoon || scanner.take("am") || scanner.take("a.m.")) {
    if (hours.value > 12) return std::nullopt;
    hours.value = hours.value % 12 + (afternoon ? 12 : 0);
  }
  if (hours.value > 24 || minutes.value > 59 || seconds.value > 60) return std::nullopt;
  return 3600.0 * hours.value + 60.0 * minutes.value + seconds.value + fraction;
}

/// Such as 232700. Nothing is taken unless it is one.
std::optional<double> take_compact_clock(Scanner& scanner) {
  Scanner ahead = scanner;
  const auto [value, digits] = ahead.number();
  const std::array parts{value / 10000, value / 100 % 100, value % 100};
  if (digits != 6 || parts[0] > 24 || parts[1] > 59 || parts[2] > 60) return std::nullopt;
  scanner = ahead;
  return 3600.0 * parts[0] + 60.0 * parts[1] + parts[2];
}

bool is_zone_name(std::string_view word) {
  return (word.size() == 3 || word.size() == 4) && word.ends_with('t') &&
         std::ranges::all_of(word, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

/// All that follows a date, as seconds to add. It sets `zone` if there is one.
std::optional<double> take_time(Scanner& scanner, Zones& zone) {
  if (scanner.finished()) return 0;
  const char joint = scanner.take_one_of("t ,:");
  if (joint == 0) return std::nullopt;
  scanner.skip(" ");
  std::optional<double> seconds = joint == 't' ? take_compact_clock(scanner) : std::nullopt;
  if (!seconds) seconds = take_clock(scanner);
  scanner.skip(" ");
  if (scanner.take("z") || scanner.take("utc") || scanner.take("gmt")) zone = Zones::utc;
  // EST is in America or Australia, so the time stays the local one.
  if (zone == Zones::none && is_zone_name(scanner.rest())) return seconds;
  if (const char sign = scanner.take_one_of("+-"); sign != 0 && seconds) {
    const Number hours = scanner.number(2);
    const bool has_colon = scanner.take(":");
    const Number minutes = scanner.number(2);  // which PostgreSQL leaves out
    if (hours.digits != 2 || hours.value > 24 || minutes.value > 59 ||
        (minutes.digits != 2 && (has_colon || minutes.digits != 0))) {
      return std::nullopt;
    }
    zone = hours.value == 0 && minutes.value == 0 ? Zones::utc : Zones::offsets;
    *seconds += (sign == '+' ? -1 : 1) * (3600.0 * hours.value + 60.0 * minutes.value);
  }
  return scanner.finished() ? seconds : std::nullopt;
}

/// The second at which a date starts.
struct Midnight {
  int last_short_year = 0;

  std::optional<double> operator()(Number year, int month, Number day) const {
    if ((year.digits != 2 && year.digits != 4) || day.digits > 2 || month > 12) return std::nullopt;
    if (year.digits == 2) year.value = last_short_year - (last_short_year - year.value) % 100;
    const auto date = chrono::year(year.value) / month / day.value;
    if (!date.ok()) return std::nullopt;
    return 86400.0 * static_cast<double>(chrono::sys_days(date).time_since_epoch().count());
  }
};

DateReadings certain(std::optional<double> seconds) { return {seconds, seconds}; }

void skip_ordinal(Scanner& scanner) {
  for (const std::string_view ending : {"st", "nd", "rd", "th"}) scanner.take(ending);
}

constexpr Number first_day{1, 1};

std::optional<double> take_after_month(int month, Scanner& scanner, Midnight midnight) {
  const bool has_hyphen = scanner.comes_next('-');
  scanner.skip(name_separators);
  const Number number = scanner.number();
  if (number.digits == 4 || (has_hyphen && scanner.finished())) return midnight(number, month, first_day);
  skip_ordinal(scanner);
  scanner.skip(name_separators);
  return midnight(scanner.number(), month, number);
}

DateReadings take_date(Scanner& scanner, Midnight midnight) {
  if (scanner.name(weekdays) > 0) scanner.skip(name_separators);
  if (const int month = scanner.name(months)) return certain(take_after_month(month, scanner, midnight));
  const Number first = scanner.number();
  if (first.digits == 8)
    return certain(midnight({first.value / 10000, 4}, first.value / 100 % 100, {first.value % 100, 2}));
  skip_ordinal(scanner);
  const char separator = scanner.take_one_of("/-. ");
  scanner.skip(" ");
  if (const int month = scanner.name(months)) {
    scanner.skip(name_separators);
    const Number last = scanner.number();
    return certain(first.digits == 4 ? midnight(first, month, last) : midnight(last, month, first));
  }
  const Number second = scanner.number(4);
  if (second.digits == 4 && first.digits <= 2 && separator == '/' && second.value >= 1900 && second.value < 2100) {
    return certain(midnight(second, first.value, first_day));
  }
  if (separator == 0 || separator == ' ' || second.digits > 2) return {};
  if (first.digits == 4 && second.digits == 2 && separator == '-' && scanner.finished()) {
    return certain(midnight(first, second.value, first_day));
  }
  if (!scanner.take({&separator, 1})) return {};
  const Number last = scanner.number();
  if (first.digits == 4) return certain(midnight(first, second.value, last));
  if (first.digits > 2) return {};
  if (separator == '.' && last.digits != 4 && first.digits + second.digits != 4) return {};  // 1.2.10 is a version
  return {midnight(last, second.value, first), midnight(last, first.value, second), separator == '.'};
}

/// Empty for a text too long to be a date.
std::string lower_case(std::string_view text) {
  std::string lower(text.size() > 60 ? "" : text);
  for (char& letter : lower) letter = ascii_lower(letter);
  return lower;
}

/// Makes "mar 31 14:05:09 utc 2024", as `date`, ctime and git write it, into "mar 31 2024 14:05:09 utc".
void move_year_before_time(std::string& text) {
  const std::size_t colon = text.find(':');
  const std::size_t time = colon == std::string::npos ? colon : text.rfind(' ', colon);
  if (time == std::string::npos || text.front() < 'a') return;
  for (std::size_t space = text.find(' ', colon); space != std::string::npos; space = text.find(' ', space + 1)) {
    if (Scanner(std::string_view(text).substr(space + 1)).number().digits != 4) continue;
    const std::string year = text.substr(space, 5);
    text.erase(space, year.size()).insert(time, year);
    return;
  }
}

}  // namespace

DateReadings parse_date(std::string_view text, std::optional<int> last_short_year) {
  std::string lower = lower_case(text);
  move_year_before_time(lower);
  Scanner scanner(lower);
  DateReadings date = take_date(scanner, {last_short_year.value_or(2068)});
  // A colon joins 13FEB09:23:31:30, but in "Mar 31 14:05:09" it shows that the hour was taken for a year.
  if (scanner.comes_next(':') && lower.find(' ') < lower.find(':')) return {};
  const std::optional<double> time = date.is_date() ? take_time(scanner, date.zone) : std::nullopt;
  if (!time) return {};
  if (date.day_first) *date.day_first += *time;
  if (date.month_first) *date.month_first += *time;
  return date;
}

bool is_partial_date(std::string_view text) {
  const std::string lower = lower_case(text);
  Scanner scanner(lower);
  const std::size_t digits_before = scanner.number(2).digits;
  scanner.skip(name_separators);
  if (scanner.name(months) == 0) return false;
  scanner.skip(name_separators);
  const std::size_t digits_after = scanner.number(2).digits;
  return scanner.finished() && (digits_before == 0) != (digits_after == 0);
}

std::optional<double> parse_clock(std::string_view text) {
  const std::string lower = lower_case(text);
  Scanner scanner(lower);
  const std::optional<double> seconds = take_clock(scanner);
  return scanner.finished() ? seconds : std::nullopt;
}

double date_part(double days, Part part) {
  constexpr double beyond_any_date = 1e7;
  if (part == Part::days || !(std::abs(days) < beyond_any_date)) return days;
  const chrono::sys_days day(chrono::days(static_cast<int>(std::floor(days))));
  switch (part) {
    case Part::month: return static_cast<unsigned>(chrono::year_month_day(day).month());
    case Part::day: return static_cast<unsigned>(chrono::year_month_day(day).day());
    case Part::weekday: return chrono::weekday(day).iso_encoding() - 1;
    default: return 24 * (days - std::floor(days));
  }
}

}  // namespace adanet
