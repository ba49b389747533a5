#include "adanet/data/table/spellings.h"

#include <algorithm>
#include <utility>

#include "adanet/base/hash.h"

namespace adanet {

std::size_t Spellings::place_of(std::string_view cell, std::uint32_t hash) const {
  for (std::size_t place = hash;; ++place) {
    place &= slots_.size() - 1;
    const Slot& slot = slots_[place];
    if (slot.number == 0 || (slot.hash == hash && cells_[slot.number - 1] == cell)) return place;
  }
}

void Spellings::grow() {
  constexpr std::size_t fewest_slots = 16;
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(std::max(2 * slots_.size(), fewest_slots)))) {
    if (slot.number == 0) continue;
    std::size_t place = slot.hash & (slots_.size() - 1);
    while (slots_[place].number != 0) place = (place + 1) & (slots_.size() - 1);
    slots_[place] = slot;
  }
}

std::uint32_t Spellings::add(std::string_view cell) {
  if (2 * cells_.size() >= slots_.size()) grow();
  const auto hash = static_cast<std::uint32_t>(hash_of(cell));
  Slot& slot = slots_[place_of(cell, hash)];
  if (slot.number == 0) {
    letters_ += cells_.emplace_back(cell).size();
    slot = {hash, static_cast<std::uint32_t>(cells_.size())};
  }
  return slot.number - 1;
}

std::vector<std::string> Spellings::release() { return std::exchange(*this, {}).cells_; }

}  // namespace adanet
