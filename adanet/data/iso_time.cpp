#include "adanet/data/iso_time.h"

#include <algorithm>
#include <chrono>

#include "adanet/base/text.h"

namespace adanet {
namespace {

/// Takes parts off the front of a text, and remembers whether any was not as expected.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  bool take(char letter) {
    const bool found = text_.starts_with(letter);
    if (found) text_.remove_prefix(1);
    return found;
  }

  void expect(char letter) { valid_ = take(letter) && valid_; }

  int digits(std::size_t count, int highest) {
    valid_ = valid_ && text_.size() >= count && text_.find_first_not_of("0123456789") >= count;
    if (!valid_) return 0;
    const double value = take_number(count);
    valid_ = value <= highest;
    return static_cast<int>(value);
  }

  double fraction() {
    return text_.starts_with('.') ? take_number(std::min(text_.find_first_not_of("0123456789", 1), text_.size())) : 0;
  }

  bool finished() const { return valid_ && text_.empty(); }

 private:
  double take_number(std::size_t length) {
    const double value = parse_number(text_.substr(0, length)).value_or(0);
    text_.remove_prefix(length);
    return value;
  }

  std::string_view text_;
  bool valid_ = true;
};

// A zone may leave out its minutes, as PostgreSQL's do.
double hours_and_minutes(Scanner& scanner, bool is_zone = false) {
  const int hours = scanner.digits(2, 24);
  if (is_zone && scanner.finished()) return 3600.0 * hours;
  scanner.take(':');
  return 3600.0 * hours + 60.0 * scanner.digits(2, 59);
}

double time_of_day(Scanner& scanner) {
  double seconds = hours_and_minutes(scanner);
  if (scanner.take(':')) {
    seconds += scanner.digits(2, 60);
    seconds += scanner.fraction();
  }
  if (scanner.take('+')) return seconds - hours_and_minutes(scanner, true);
  if (scanner.take('-')) return seconds + hours_and_minutes(scanner, true);
  scanner.take('Z');
  return seconds;
}

}  // namespace

std::optional<double> parse_iso_time(std::string_view text) {
  Scanner scanner(text);
  const std::chrono::year year(scanner.digits(4, 9999));
  scanner.expect('-');
  const int month = scanner.digits(2, 12);
  scanner.expect('-');
  const std::chrono::year_month_day date = year / month / scanner.digits(2, 31);
  const double seconds = scanner.take('T') || scanner.take(' ') ? time_of_day(scanner) : 0;
  if (!scanner.finished() || !date.ok()) return std::nullopt;
  return 86400.0 * static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) + seconds;
}

}  // namespace adanet
