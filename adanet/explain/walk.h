#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "adanet/base/random.h"

namespace adanet {

/// A path through the coalitions of a game's players, whose values give the players' Shapley values. It starts with no
/// player, and at each step one joins or leaves.
///
/// If it can afford to, it visits every coalition, and the result is exact. Otherwise all the players join in a random
/// order and leave in the same one, as often as it can afford, and at least once. Their leaving is the reverse order's
/// joining, so each round is exact for whatever one or two players do together. Either way the shares add up.
class CoalitionWalk {
 public:
  /// `budget` is the coalitions to visit, besides the empty and the full one.
  CoalitionWalk(std::size_t players, std::size_t budget, Random random);

  /// The player who joins or leaves at each step.
  std::span<const std::uint32_t> steps() const { return steps_; }

  /// Each player's share, from the value of the empty coalition and of that after each step.
  std::vector<double> shapley_values(std::span<const double> values) const;

 private:
  std::vector<double> exact_values(std::span<const double> values) const;

  std::size_t players_;
  bool is_complete_;
  std::vector<std::uint32_t> steps_;
};

}  // namespace adanet
