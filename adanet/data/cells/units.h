#pragma once

// The units that amounts can be converted between.

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace adanet {

struct Unit {
  /// Units convert only within one quantity. Each currency is a quantity of its own.
  std::string_view quantity;
  /// No other unit has it, since a schema stores it.
  std::string_view name;
  /// A number of these is `number * size + zero` of the quantity's base.
  double size = 1;
  double zero = 0;

  bool is_currency() const;
  /// Such as the k of 5k, which only scales a number.
  bool is_multiplier() const { return quantity == "count"; }
  double from(const Unit& other, double number) const;
};

/// The units that a symbol may stand for, likeliest first: m is a metre, a minute or a million. Case counts only where
/// it tells units apart, as in mW and MW.
std::span<const Unit* const> meanings_of(std::string_view symbol);

/// Its meaning within one quantity, or null.
const Unit* meaning_of(std::string_view symbol, std::string_view quantity);

/// Null unless this is a unit's own name.
const Unit* unit_named(std::string_view name);

/// A number of `symbol` as a number of the unit with this name. An unknown unit matches only itself, in any case and in
/// the plural.
std::optional<double> converted(double number, std::string_view symbol, std::string_view name);

}  // namespace adanet
