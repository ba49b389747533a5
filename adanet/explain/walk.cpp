#include "adanet/explain/walk.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace adanet {
namespace {

/// So few have hardly more coalitions than one round visits.
constexpr std::size_t players_always_enumerated = 4;
/// This bounds the memory that a walk's values take.
constexpr std::size_t most_players_enumerated = 20;
constexpr std::size_t longest_walk = std::size_t{1} << most_players_enumerated;

bool can_enumerate(std::size_t players, std::size_t budget) {
  return players <= players_always_enumerated ||
         (players <= most_players_enumerated && (std::size_t{1} << players) - 2 <= budget);
}

}  // namespace

CoalitionWalk::CoalitionWalk(std::size_t players, std::size_t budget, Random random)
    : players_(players), is_complete_(can_enumerate(players, budget)) {
  if (is_complete_) {
    // A Gray code.
    for (std::size_t step = 1; step < std::size_t{1} << players; ++step)
      steps_.push_back(static_cast<std::uint32_t>(std::countr_zero(step)));
    return;
  }
  std::vector<std::uint32_t> order(players);
  std::iota(order.begin(), order.end(), 0);
  const std::size_t rounds = std::max<std::size_t>(1, std::min(budget, longest_walk) / (2 * (players - 1)));
  for (std::size_t round = 0; round < rounds; ++round) {
    random.shuffle(std::span(order));
    steps_.insert(steps_.end(), order.begin(), order.end());
    steps_.insert(steps_.end(), order.begin(), order.end());
  }
}

std::vector<double> CoalitionWalk::shapley_values(std::span<const double> values) const {
  if (is_complete_) return exact_values(values);
  std::vector<double> shares(players_);
  const double weight = static_cast<double>(players_) / static_cast<double>(steps_.size());
  for (std::size_t first = 0; first < steps_.size(); first += players_) {
    const double signed_weight = first / players_ % 2 == 0 ? weight : -weight;
    for (std::size_t step = first; step < first + players_; ++step)
      shares[steps_[step]] += signed_weight * (values[step + 1] - values[step]);
  }
  return shares;
}

std::vector<double> CoalitionWalk::exact_values(std::span<const double> values) const {
  std::vector<double> by_members(values.size());
  for (std::size_t step = 0; step < values.size(); ++step) by_members[step ^ (step >> 1U)] = values[step];

  // The chance that a player joins just these others, by their number.
  std::vector<double> chances;
  for (std::size_t others = 0; others < players_; ++others) {
    const auto rest = static_cast<double>(players_ - others);
    chances.push_back((others == 0 ? 1 : chances.back() * static_cast<double>(others)) / rest);
  }

  std::vector<double> shares(players_);
  for (std::size_t members = 1; members < by_members.size(); ++members) {
    const double chance = chances[static_cast<std::size_t>(std::popcount(members)) - 1];
    for (std::size_t left = members; left != 0; left &= left - 1) {
      const auto player = static_cast<std::size_t>(std::countr_zero(left));
      shares[player] += chance * (by_members[members] - by_members[members ^ (std::size_t{1} << player)]);
    }
  }
  return shares;
}

}  // namespace adanet
