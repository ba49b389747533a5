#pragma once

#include <vector>
#include "estimator/iteration/components.h"
#include "estimator/iteration/state.h"

namespace adanet {

/// What a generator is told of the search's limits.
Budget budget_of(const SearchSpec& settings, std::optional<Budget::Time> time);

/// The next iteration's builders. Throws an InputError for unusable names, or for none in the first iteration.
Builders generate_builders(const Generator& generator, const Problem& problem, const SearchState& state,
                           const Budget& budget, std::uint64_t seed);

/// One place on an iteration's leaderboard.
struct Proposal {
  EnsembleCandidate candidate;
  const Ensembler* ensembler = nullptr;
  /// True if none of the new subnetworks that it was meant to hold is there. It is listed, but not validated.
  bool is_void = false;
};

/// Every strategy's candidates with every ensembler, in the leaderboard's order. `trained` holds the subnetworks of
/// those builders that have one.
std::vector<Proposal> propose(const Components& components, const SearchState& state, const Builders& builders,
                              std::span<const Member> trained);

/// The builders that must be trained for the leaderboard's entry at `index`, which counts the previous ensemble.
Builders needed_for_replay(const Components& components, const SearchState& state, const Builders& builders,
                           std::size_t index);

}  // namespace adanet
