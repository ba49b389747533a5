#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adanet/base/hash.h"

namespace adanet {

/// Finds a text's first position in a fixed list. With `std::unordered_map`, these look-ups would take longer than
/// all the rest of a small model's row.
class SpellingTable {
 public:
  explicit SpellingTable(std::vector<std::string> spellings)
      : spellings_(std::move(spellings)), slots_(std::bit_ceil(slots_for_a_spelling * spellings_.size() + 1), vacant) {
    for (std::uint32_t i = 0; i < spellings_.size(); ++i) {
      if (std::uint32_t& slot = slots_[slot_of(spellings_[i])]; slot == vacant) slot = i;
    }
  }

  std::optional<std::size_t> find(std::string_view text) const {
    const std::uint32_t position = slots_[slot_of(text)];
    return position == vacant ? std::nullopt : std::optional<std::size_t>(position);
  }

 private:
  /// So sparse that the first slot is nearly always the right one, and the branch on that is predicted.
  static constexpr std::size_t slots_for_a_spelling = 8;
  static constexpr std::uint32_t vacant = UINT32_MAX;

  /// The one that has this text, or else the vacant one that would.
  std::size_t slot_of(std::string_view text) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = hash_of(text) & mask;
    while (slots_[slot] != vacant && spellings_[slots_[slot]] != text) slot = (slot + 1) & mask;
    return slot;
  }

  std::vector<std::string> spellings_;
  std::vector<std::uint32_t> slots_;
};

}  // namespace adanet
