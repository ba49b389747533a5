#include "adanet/data/cells/notation.h"

#include "adanet/data/cells/units.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

/// Plain numbers have no unit to convert to, but may be written with a sign or a multiplier.
std::optional<double> plain_value(const Notation& notation, const Amount& amount) {
  if (const std::optional<double> percent = converted(amount.number, amount.symbol, "%")) {
    return notation.holds_fractions ? *percent / 100 : *percent;
  }
  const std::span<const Unit* const> meanings = meanings_of(amount.symbol);
  if (!meanings.empty() && meanings.front()->is_currency()) return amount.number;
  return amount.symbol == "m" ? std::nullopt : converted(amount.number, amount.symbol, "ones");  // it may be metres
}

}  // namespace

std::optional<double> value_in(const Notation& notation, const Amount& amount) {
  if (amount.symbol.empty()) return is_bare_fraction(amount.number, notation) ? 100 * amount.number : amount.number;
  if (notation.unit.empty()) return plain_value(notation, amount);
  const bool has_hours = amount.form == Amount::Form::one_colon && notation.colon_follows_hours;
  if (const auto value = converted(has_hours ? 60 * amount.number : amount.number, amount.symbol, notation.unit)) {
    return value;
  }
  const Unit* const unit = unit_named(notation.unit);
  return unit != nullptr && unit->is_currency() ? converted(amount.number, amount.symbol, "ones") : std::nullopt;
}

bool has_sure_unit(const Amount& amount) {
  const bool is_letter = amount.symbol.size() == 1 && ascii_lower(amount.symbol[0]) >= 'a';
  return !meanings_of(amount.symbol).empty() && !(is_letter && amount.form == Amount::Form::joined);
}

std::optional<double> value_in(const Notation& notation, double value, const Notation& own) {
  if (!notation.converts_units || !own.converts_units || notation.unit == own.unit) return value;
  if (!own.unit.empty() && !notation.unit.empty()) return value_in(notation, {value, own.unit});
  if (own.unit == "%" && notation.holds_fractions) return value / 100;
  return notation.unit == "%" && own.holds_fractions ? 100 * value : value;
}

}  // namespace adanet
