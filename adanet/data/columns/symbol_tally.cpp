#include "adanet/data/columns/symbol_tally.h"

#include <algorithm>
#include <cmath>

#include "adanet/data/cells/notation.h"
#include "adanet/data/cells/units.h"

namespace adanet {
namespace {

/// Fewer spellings with one symbol may all be slips.
constexpr std::size_t least_habit = 3;

}  // namespace

SymbolTally::SymbolTally(const Table& table, const Column& column) {
  const std::vector<std::size_t> counts = column.counts();
  for (std::size_t code = 0; code < counts.size(); ++code) {
    const std::string& cell = column.spellings[code];
    const std::optional<Amount> amount =
        column.writing.decimal == Decimal::infer ? parse_amount(cell) : parse_amount(cell, column.writing.decimal);
    if (!amount || table.is_missing(cell) || table.sentinels.has_number(amount->number) || std::isnan(amount->number)) {
      continue;
    }
    const bool has_one_colon = amount->form == Amount::Form::one_colon;
    has_durations_ = has_durations_ || has_one_colon || amount->form == Amount::Form::duration;
    Cells& cells = has_one_colon ? one_colon_ : (amount->symbol.empty() ? bare_ : by_symbol_[amount->symbol]);
    cells.rows += counts[code];
    cells.numbers.push_back(amount->number);
    cells.are_unsure = cells.are_unsure && amount->form == Amount::Form::joined && !has_sure_unit(*amount);
    rows_ += counts[code];
    ++distinct_;
  }
}

std::size_t SymbolTally::rows_in(const std::string& unit) const {
  const Notation notation{.unit = unit};
  std::size_t rows = value_in(notation, {1, "s"}) ? one_colon_.rows : 0;
  for (const auto& [symbol, cells] : by_symbol_) rows += value_in(notation, {1, symbol}) ? cells.rows : 0;
  return rows;
}

std::string SymbolTally::leading_unit() const {
  std::vector<std::pair<std::size_t, std::string_view>> commonest;
  for (const auto& [symbol, cells] : by_symbol_) {
    const bool may_be_slip = cells.are_unsure || meanings_of(symbol).empty();
    const bool is_slip = may_be_slip && cells.numbers.size() < least_habit && cells.rows < bare_.rows;
    if (!is_slip) commonest.emplace_back(cells.rows, symbol);
  }
  constexpr std::size_t most_tried = 8;
  std::ranges::sort(commonest, std::greater());
  commonest.resize(std::min(commonest.size(), most_tried));

  std::vector<std::string> names;
  if (has_durations_) names.emplace_back("s");
  for (const auto& [rows, symbol] : commonest) {
    const std::span<const Unit* const> meanings = meanings_of(symbol);
    if (meanings.empty()) names.emplace_back(symbol);
    // 45K is no temperature, as 300 K is, but 1.8m is a length.
    if (by_symbol_.at(std::string(symbol)).are_unsure && symbol != "m" && meaning_of(symbol, "count") != nullptr)
      names.emplace_back("ones");
    for (const Unit* unit : meanings) names.emplace_back(unit->is_multiplier() ? "ones" : unit->name);
  }
  return names.empty() ? "" : std::ranges::max(names, {}, [&](const std::string& name) { return rows_in(name); });
}

std::vector<std::string_view> SymbolTally::units_of(std::string_view quantity) const {
  std::vector<std::string_view> names;
  for (const auto& [symbol, cells] : by_symbol_) {
    if (const Unit* unit = meaning_of(symbol, quantity)) names.push_back(unit->name);
  }
  return names;
}

std::vector<double> SymbolTally::values_in(const Notation& notation) const {
  std::vector<double> values;
  for (const auto& [symbol, cells] : by_symbol_) {
    for (const double number : cells.numbers) {
      if (const std::optional<double> value = value_in(notation, {number, symbol})) values.push_back(*value);
    }
  }
  return values;
}

bool SymbolTally::has_lettered_codes() const {
  std::size_t letters = 0;
  bool has_unknown = false;
  for (const auto& [symbol, cells] : by_symbol_) {
    if (!cells.are_unsure || symbol.size() > 1 || cells.numbers.size() < least_habit) continue;
    ++letters;
    has_unknown = has_unknown || meanings_of(symbol).empty();
  }
  return letters > 1 && has_unknown;
}

}  // namespace adanet
