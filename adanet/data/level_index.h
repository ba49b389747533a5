#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adanet/data/text_map.h"

namespace adanet {

/// The number that a category or class spells, with either decimal mark. Long ones are identifiers, which a double
/// would confuse, and give nothing.
std::optional<double> level_number(std::string_view cell);

/// Finds a cell among known levels: by its spelling, or else by its number, so that 1.0 finds 1, or else as the only
/// level that differs from it just in case or spacing.
class LevelIndex {
 public:
  explicit LevelIndex(const std::vector<std::string>& levels);

  std::optional<std::size_t> find(std::string_view cell) const;
  std::optional<std::size_t> find(double number) const;

 private:
  TextMap<std::size_t> by_spelling_;
  std::unordered_map<double, std::size_t> by_number_;
  std::unordered_map<std::string, std::optional<std::size_t>> by_loose_key_;
};

}  // namespace adanet
