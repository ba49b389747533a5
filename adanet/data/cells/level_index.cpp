#include "adanet/data/cells/level_index.h"

#include <algorithm>
#include <cmath>

#include "adanet/data/cells/numbers.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

void add_if_unique(auto& index, const auto& key, std::size_t level) {
  if (const auto [entry, is_new] = index.emplace(key, level); !is_new) entry->second.reset();
}

std::optional<std::size_t> level_at(const auto& index, const auto& key) {
  const auto found = index.find(key);
  return found == index.end() ? std::nullopt : found->second;
}

}  // namespace

std::optional<double> level_number(std::string_view cell, Decimal likelier) {
  std::optional<double> number = likelier == Decimal::comma ? parse_formatted(cell, likelier) : std::nullopt;
  if (!number) number = parse_cell(cell);
  if (!number) number = parse_formatted(cell, Decimal::point);
  if (!number) number = parse_formatted(cell, Decimal::comma);
  return number && std::abs(*number) < 0x1p53 ? number : std::nullopt;
}

std::optional<bool> answer_in(std::string_view cell) {
  const std::string key = loose_key(cell);
  if (key == "yes" || key == "y" || key == "true" || key == "1" || key == "1.0") return true;
  if (key == "no" || key == "n" || key == "false" || key == "0" || key == "0.0") return false;
  return std::nullopt;
}

LevelIndex::LevelIndex(const std::vector<std::string>& levels) : by_spelling_(levels) {
  if (std::ranges::all_of(levels,
                          [](const std::string& level) { return answer_in(level) || is_missing_word(level); })) {
    for (std::size_t i = 0; i < levels.size(); ++i) {
      if (const std::optional<bool> answer = answer_in(levels[i])) add_if_unique(by_answer_, *answer, i);
    }
  }
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (const auto number = level_number(levels[i])) add_if_unique(by_number_, *number, i);
    add_if_unique(by_loose_key_, loose_key(levels[i]), i);
  }
}

std::optional<std::size_t> LevelIndex::find_respelled(std::string_view cell) const {
  if (const auto number = level_number(cell)) return find(*number);
  if (const auto level = level_at(by_loose_key_, loose_key(cell))) return level;
  const std::optional<bool> answer = answer_in(cell);
  return answer ? level_at(by_answer_, *answer) : std::nullopt;
}

std::optional<std::size_t> LevelIndex::find(double number) const {
  const std::optional<std::size_t> level = level_at(by_number_, number);
  return level || (number != 0 && number != 1) ? level : level_at(by_answer_, number == 1);
}

}  // namespace adanet
