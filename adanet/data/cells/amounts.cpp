#include "adanet/data/cells/amounts.h"

#include <algorithm>
#include <array>
#include <span>

#include "adanet/data/cells/durations.h"
#include "adanet/data/cells/padding.h"
#include "adanet/data/cells/scanning.h"
#include "adanet/data/cells/units.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

using Form = Amount::Form;
using namespace scanning;

/// Takes a number without a sign. A space or an apostrophe belongs to it only before a group of three digits.
std::optional<double> take_number(std::string_view& text, Decimal decimal) {
  std::string_view rest = text;
  take_digits(rest);
  for (std::string_view ahead = rest;; rest = ahead) {
    if (!take(ahead, {".", ",", "e-", "e+", "e", "E-", "E+", "E"}).empty()) {
      if (take_digits(ahead).empty()) break;
    } else if (take(ahead, {" ", "\u00A0", "\u202F", "'", "’"}).empty() || take_digits(ahead).size() != 3) {
      break;
    }
  }
  const std::optional<double> number = parse_formatted(text.substr(0, text.size() - rest.size()), decimal);
  if (number) text = rest;
  return number;
}

/// Takes all up to the next digit, and gives it without the spaces round it.
std::string_view take_symbol(std::string_view& text) {
  skip_spaces(text);
  const std::string_view symbol = text.substr(0, text.find_first_of(digits));
  text.remove_prefix(symbol.size());
  return unpadded(symbol);
}

/// Whether the text after a number could be its unit, known or not: a word or two, such as sq ft or L/100km.
bool could_be_unit(std::string_view text) {
  constexpr std::size_t longest = 20;
  if (!meanings_of(text).empty()) return true;
  if (text.size() > longest || std::ranges::count(text, ' ') > 1 || text.starts_with("–")) return false;
  const bool is_name =
      text.front() >= 'A' && text.front() <= 'Z' && text.find(' ') != std::string_view::npos;  // Elm Rd
  const std::size_t digit = text.find_first_of(digits);
  return !is_name && text.front() != '.' && text.find_first_of("-+,:;_()[]<>=&#@!?") == std::string_view::npos &&
         (digit == std::string_view::npos || (text.find('/') < digit && text.front() != '/'));
}

const Unit* currency_meant(std::string_view symbol) {
  const std::span<const Unit* const> meanings = meanings_of(symbol);
  return !meanings.empty() && meanings.front()->is_currency() ? meanings.front() : nullptr;
}

/// Takes a currency from before a number, or a known unit that a space sets off. One letter there is more likely a
/// code.
std::string_view take_prefix(std::string_view& text) {
  std::string_view rest = text.substr(std::min(text.find_first_of("0123456789-+("), text.size()));
  const std::string_view written = text.substr(0, text.size() - rest.size());
  const std::string_view symbol = unpadded(written);
  const bool is_set_off = symbol.size() > 1 && symbol.size() < written.size();
  const std::span<const Unit* const> meanings = meanings_of(symbol);
  if (meanings.empty() || !(meanings.front()->is_currency() || is_set_off)) return {};
  text = rest;
  return symbol;
}

struct Term {
  double number = 0;
  std::string_view symbol;
};

/// The terms' sum, if they are in ever smaller units of the same quantity as `first`.
std::optional<Amount> sum_in(const Unit& first, std::span<const Term> terms) {
  const bool is_time = first.quantity == "time";
  const Unit& common = is_time ? *unit_named("s") : first;
  Amount sum{common.from(first, terms[0].number), std::string(common.name), is_time ? Form::duration : Form::apart};
  const Unit* previous = &first;
  for (auto [number, symbol] : terms.subspan(1)) {
    if (previous->name == "years" && symbol == "m") symbol = "months";
    if (symbol.empty()) symbol = previous->name == "ft" ? "in" : (previous->name == "h" ? "min" : "");
    const Unit* const unit = meaning_of(symbol, first.quantity);
    if (unit == nullptr || unit->size >= previous->size) return std::nullopt;
    sum.number += common.from(*unit, number);
    previous = unit;
  }
  return sum;
}

/// Such as 1h 30m or 5'11".
std::optional<Amount> parse_terms(std::string_view text, Decimal decimal) {
  std::array<Term, 6> terms;
  std::size_t count = 0;
  for (; !text.empty(); ++count) {
    const std::optional<double> number = take_number(text, decimal);
    if (!number || count == terms.size()) return std::nullopt;
    const std::string_view symbol = take_symbol(text);
    terms[count] = {*number, symbol.substr(0, std::min(symbol.find(','), symbol.find(" and")))};
  }
  if (count < 2) return std::nullopt;
  for (const Unit* first : meanings_of(terms[0].symbol)) {
    if (first->is_multiplier()) continue;
    if (std::optional<Amount> sum = sum_in(*first, std::span(terms).first(count))) return sum;
  }
  return std::nullopt;
}

/// Gives the amount the symbols that stand before and after it. Beside a currency, k or M scales the number.
std::optional<Amount> with_symbols(Amount amount, std::string_view prefix, std::string_view suffix) {
  if (const std::size_t space = suffix.rfind(' ');
      prefix.empty() && space != std::string_view::npos && currency_meant(suffix.substr(space + 1)) != nullptr) {
    prefix = suffix.substr(space + 1);
    suffix = suffix.substr(0, space);
  }
  if (!suffix.empty() && !could_be_unit(suffix)) return std::nullopt;
  if (const Unit* multiplier = meaning_of(suffix, "count"); multiplier != nullptr && !prefix.empty()) {
    amount.number *= multiplier->size;
    suffix = {};
  }
  if (prefix == "$" && currency_meant(suffix) != nullptr) prefix = {};  // as in $5 CAD
  amount.symbol.append(prefix).append(suffix);
  return amount;
}

std::optional<Amount> parse_unsigned(std::string_view text, std::string_view prefix, Decimal decimal) {
  if (prefix.empty()) {
    if (std::optional<Amount> duration = parse_duration(text)) return duration;
    if (std::optional<Amount> sum = parse_terms(text, decimal)) return sum;
  }
  const std::optional<double> number = take_number(text, decimal);
  if (!number) return std::nullopt;
  take(text, {".-", ".–", ",-", ",–"});  // for no cents
  const bool is_bound = !take(text, {"+"}).empty();
  std::string_view suffix = text;
  skip_spaces(suffix);
  const bool is_joined = prefix.empty() && !suffix.empty() && suffix.size() == text.size();
  return with_symbols({*number, "", is_bound ? Form::bound : (is_joined ? Form::joined : Form::apart)}, prefix, suffix);
}

/// Such as [1], [a] or *.
std::string_view without_footnote_mark(std::string_view cell) {
  const std::size_t mark = cell.ends_with(']') ? cell.find('[') : cell.find_last_not_of('*') + 1;
  const bool is_footnote = mark > 0 && mark < cell.size() && cell.size() - mark <= 4;
  return is_footnote ? unpadded(cell.substr(0, mark)) : cell;
}

/// Nothing unless it starts with a full-width digit, as East Asian keyboards type them.
std::optional<std::string> with_narrow_digits(std::string_view cell) {
  const std::string_view first = cell.substr(0, 3);
  return first >= "０" && first <= "９" && is_utf8(cell) ? std::optional(in_usual_forms(cell)) : std::nullopt;
}

/// Takes a minus sign, or the brackets that stand for one.
bool take_minus(std::string_view& text) {
  if (text.starts_with('(') && text.ends_with(')')) {
    text = text.substr(1, text.size() - 2);
    return true;
  }
  const std::string_view sign = take(text, {"-", "−", "+"});
  return !sign.empty() && sign != "+";
}

}  // namespace

std::optional<Amount> parse_amount(std::string_view cell, Decimal decimal) {
  constexpr std::size_t longest_prefix = 12;
  if (const std::optional<std::string> narrow = with_narrow_digits(cell)) return parse_amount(*narrow, decimal);
  cell = without_footnote_mark(cell);
  if (cell.substr(0, longest_prefix).find_first_of("0123456789-") == std::string_view::npos) return std::nullopt;
  if (const auto number = parse_formatted(cell, decimal)) return Amount{*number, std::string(unit_of(cell))};
  if (std::optional<Amount> duration = parse_days_and_time(cell)) return duration;
  const bool is_bound = !take(cell, {"<=", ">=", "<", ">", "≤", "≥", "~", "≈"}).empty();
  skip_spaces(cell);
  bool is_negative = take_minus(cell);
  const std::string_view prefix = take_prefix(cell);
  if (!prefix.empty() && !is_negative) is_negative = take_minus(cell);
  std::optional<Amount> amount = parse_unsigned(cell, prefix, decimal);
  if (amount && is_negative) amount->number = -amount->number;
  if (amount && is_bound && amount->form != Form::one_colon) amount->form = Form::bound;
  return amount;
}

std::optional<Amount> parse_amount(std::string_view cell) {
  std::optional<Amount> amount = parse_amount(cell, Decimal::point);
  return amount || cell.find_first_of(".,") == std::string_view::npos ? amount : parse_amount(cell, Decimal::comma);
}

bool is_doubtful(std::string_view cell) {
  if (cell.find_first_of(".,") == std::string_view::npos) return false;
  const std::optional<Amount> with_comma = parse_amount(cell, Decimal::comma);
  return with_comma && parse_amount(cell, Decimal::point).value_or(*with_comma) != *with_comma;
}

}  // namespace adanet
