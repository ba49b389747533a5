#include "adanet/data/level_index.h"

#include <cmath>

#include "adanet/data/numbers.h"
#include "adanet/data/unicode.h"

namespace adanet {

std::optional<double> level_number(std::string_view cell, Decimal likelier) {
  std::optional<double> number = likelier == Decimal::comma ? parse_formatted(cell, likelier) : std::nullopt;
  if (!number) number = parse_cell(cell);
  if (!number) number = parse_formatted(cell, Decimal::point);
  if (!number) number = parse_formatted(cell, Decimal::comma);
  return number && std::abs(*number) < 0x1p53 ? number : std::nullopt;
}

LevelIndex::LevelIndex(const std::vector<std::string>& levels) {
  for (std::size_t i = 0; i < levels.size(); ++i) {
    by_spelling_.emplace(levels[i], i);
    const auto add_if_unique = [i](auto& index, const auto& key) {
      if (const auto [entry, is_new] = index.emplace(key, i); !is_new) entry->second.reset();
    };
    if (const auto number = level_number(levels[i])) add_if_unique(by_number_, *number);
    add_if_unique(by_loose_key_, loose_key(levels[i]));
  }
}

std::optional<std::size_t> LevelIndex::find(std::string_view cell) const {
  if (const auto found = by_spelling_.find(cell); found != by_spelling_.end()) return found->second;
  if (const auto number = level_number(cell)) return find(*number);
  const auto found = by_loose_key_.find(loose_key(cell));
  return found == by_loose_key_.end() ? std::nullopt : found->second;
}

std::optional<std::size_t> LevelIndex::find(double number) const {
  const auto found = by_number_.find(number);
  return found == by_number_.end() ? std::nullopt : found->second;
}

}  // namespace adanet
