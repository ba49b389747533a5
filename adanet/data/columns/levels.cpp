#include "adanet/data/columns/levels.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "adanet/data/cells/codes.h"
#include "adanet/data/cells/level_index.h"
#include "adanet/text/text.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

/// Spellings that a LevelIndex could take for one another. They are merged all or none, since it finds a cell that is
/// no level only if one level alone is like it.
struct Lookalikes {
  std::optional<double> number;
  std::vector<Level> spellings;
};

std::vector<Lookalikes> group_lookalikes(const Table& table, const Column& column, bool says_yes_or_no) {
  const std::vector<std::size_t> counts = column.counts();
  std::unordered_map<double, std::size_t> by_number;
  std::unordered_map<std::string, std::size_t> by_loose_key;
  std::vector<Lookalikes> groups;
  for (std::size_t code = 0; code < counts.size(); ++code) {
    const std::string& cell = column.spellings[code];
    if (cell.empty() || table.sentinels.has(cell)) continue;
    const std::optional<bool> answer = says_yes_or_no ? answer_in(cell) : std::nullopt;
    const std::optional<double> number = answer ? *answer : level_number(cell);
    const std::size_t group = number ? by_number.try_emplace(*number, groups.size()).first->second
                                     : by_loose_key.try_emplace(loose_key(cell), groups.size()).first->second;
    if (group == groups.size()) groups.push_back({number});
    groups[group].spellings.push_back({cell, counts[code]});
  }
  return groups;
}

/// What a number has besides its digits, such as a currency sign.
std::string signs_in(std::string number) {
  const std::string key = loose_key(number);
  if (key == "true" || key == "false") return "";
  std::erase_if(number, [](char byte) { return std::string_view("0123456789.,+- ").find(byte) != std::string::npos; });
  return number;
}

// 1.10 may be the section after 1.9, and 01 another code than 1.
bool are_one_number(double number, std::span<const Level> spellings) {
  const std::string signs = signs_in(spellings.front().spelling);
  return number == std::floor(number) && std::ranges::all_of(spellings, [&](const Level& each) {
           return !is_code(each.spelling) && signs_in(each.spelling) == signs;
         });
}

/// As in the letter a, the genotype Aa and the key x7Kq.
bool has_meaningful_case(std::string_view cell) {
  const auto is_small = [](char byte) { return byte >= 'a' && byte <= 'z'; };
  const auto is_capital = [](char byte) { return byte >= 'A' && byte <= 'Z'; };
  if (cell.size() <= 2 && ascii_lower(cell.front()) == ascii_lower(cell.back())) return is_small(ascii_lower(cell[0]));
  return cell.find(' ') == std::string_view::npos && cell.find_first_of("0123456789") != std::string_view::npos &&
         std::any_of(std::ranges::find_if(cell, is_small), cell.end(), is_capital);
}

bool are_yes_and_no(std::span<const std::string> spellings) {
  std::set<std::optional<bool>> answers;
  for (std::size_t i = 0; i < spellings.size() && !answers.contains(std::nullopt); ++i)
    answers.insert(answer_in(spellings[i]));
  return answers == std::set<std::optional<bool>>{false, true};
}

}  // namespace

bool are_two_answers(std::span<const std::string> spellings) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> pairs{
      {{"yes", "no"}, {"y", "n"}, {"true", "false"}, {"t", "f"}, {"m", "f"}, {"positive", "negative"}}};
  return are_yes_and_no(spellings) || std::ranges::any_of(pairs, [&](const auto& pair) {
           return std::ranges::all_of(spellings, [&](const std::string& cell) {
             const std::string key = loose_key(cell);
             return key == pair.first || key == pair.second;
           });
         });
}

std::vector<Level> levels_of(const Table& table, const Column& column, Notices& notices) {
  std::vector<std::string> filled = column.spellings;
  std::erase_if(filled, [&](const std::string& cell) { return table.is_missing(cell); });
  const bool are_answers = are_two_answers(filled);
  const bool says_yes_or_no = are_yes_and_no(filled);

  std::vector<Level> levels;
  std::string merged;
  std::string kept_apart;
  for (auto& [number, spellings] : group_lookalikes(table, column, says_yes_or_no)) {
    if (spellings.size() == 1) {
      levels.push_back(std::move(spellings.front()));
      continue;
    }
    std::ranges::stable_sort(spellings, std::greater(), &Level::rows);
    const bool look_alike = number
                                ? says_yes_or_no || are_one_number(*number, spellings)
                                : are_answers || std::ranges::none_of(spellings, has_meaningful_case, &Level::spelling);
    const bool are_one = look_alike && column.type != Column::Type::category;
    if (std::string& example = are_one ? merged : kept_apart; example.empty()) {
      example = fmt::format("{} and {}", in_quotes(spellings[0].spelling), in_quotes(spellings[1].spelling));
    }
    for (; are_one && spellings.size() > 1; spellings.pop_back()) spellings.front().rows += spellings.back().rows;
    std::ranges::move(spellings, back_inserter(levels));
  }
  for (const auto& [example, verdict] : {std::pair(merged, "one value"), std::pair(kept_apart, "different values")}) {
    if (example.empty()) continue;
    notices.push_back(
        fmt::format("column {} has spellings such as {}, which count as {}", in_quotes(column.name), example, verdict));
  }
  return levels;
}

}  // namespace adanet
