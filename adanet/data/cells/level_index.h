#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adanet/data/cells/spelling_table.h"
#include "adanet/data/file_format.h"

namespace adanet {

/// The number that a category or class spells, with the `likelier` decimal separator or else the other. Long ones are
/// identifiers, which a double would confuse, and give nothing.
std::optional<double> level_number(std::string_view cell, Decimal likelier = Decimal::point);

/// True for yes, y, true and 1, false for their opposites, and otherwise nothing.
std::optional<bool> answer_in(std::string_view cell);

/// Finds a cell among known levels: by its spelling, or else as the only level that is the same number, as 1.0 is 1, or
/// that differs from it just in case or spacing. Of the two levels yes and no, any spelling of an answer finds its own.
class LevelIndex {
 public:
  explicit LevelIndex(const std::vector<std::string>& levels);

  std::optional<std::size_t> find(std::string_view cell) const {
    if (const auto level = by_spelling_.find(cell)) return *level;
    return find_respelled(cell);
  }
  std::optional<std::size_t> find(double number) const;

 private:
  std::optional<std::size_t> find_respelled(std::string_view cell) const;

  SpellingTable by_spelling_;
  std::unordered_map<double, std::optional<std::size_t>> by_number_;
  std::unordered_map<std::string, std::optional<std::size_t>> by_loose_key_;
  std::unordered_map<bool, std::optional<std::size_t>> by_answer_;
};

}  // namespace adanet
