#pragma once

#include <algorithm>
#include <vector>

namespace adanet::derived {

template <class Item>
struct Scored {
  Item item;
  double score = 0;
};

/// Keeps the `count` of highest score, in order.
template <class Item>
void keep_best(std::vector<Scored<Item>>& all, std::size_t count) {
  std::ranges::stable_sort(all, std::greater(), &Scored<Item>::score);
  all.resize(std::min(all.size(), count));
}

/// Takes up to `count` items that score above `least`, the best first. `take` must lower the scores of whatever is like
/// its item. Other scores hardly rise, so only the few that led before are scored again.
template <class Item, class Score, class Take>
std::vector<Item> choose_greedily(std::vector<Scored<Item>> offers, std::size_t count, double least, const Score& score,
                                  const Take& take) {
  constexpr std::size_t most_rivals = 12;
  std::vector<Item> chosen;
  while (chosen.size() < count && !offers.empty()) {
    keep_best(offers, offers.size());
    std::size_t leader = 0;
    std::size_t rivals = 0;
    for (; rivals < std::min(offers.size(), most_rivals) && offers[rivals].score >= offers[leader].score; ++rivals) {
      offers[rivals].score = score(offers[rivals].item);
      if (offers[rivals].score > offers[leader].score) leader = rivals;
    }
    if (offers[leader].score > least) {
      take(chosen.emplace_back(offers[leader].item));
      offers[leader].score = least;
    }
    std::erase_if(offers, [least](const Scored<Item>& offer) { return !(offer.score > least); });
  }
  return chosen;
}

}  // namespace adanet::derived
