#include "ensemble/strategies.h"

#include <algorithm>
#include <iterator>

namespace adanet {
namespace {

std::vector<Member> joined(std::span<const Member> older, std::span<const Member> newer) {
  std::vector<Member> members(older.begin(), older.end());
  members.insert(members.end(), newer.begin(), newer.end());
  return members;
}

std::vector<EnsembleCandidate> one_for_each(std::span<const Member> kept, std::span<const Member> added,
                                            const std::string& suffix) {
  std::vector<EnsembleCandidate> candidates;
  for (const Member& member : added) candidates.push_back({member->builder_name + suffix, joined(kept, {&member, 1})});
  return candidates;
}

}  // namespace

std::vector<EnsembleCandidate> GrowStrategy::propose(const StrategyContext& context) const {
  return one_for_each(context.previous_members, context.new_members, "_grow");
}

std::vector<EnsembleCandidate> SoloStrategy::propose(const StrategyContext& context) const {
  return one_for_each({}, context.new_members, "_solo");
}

std::vector<EnsembleCandidate> AllStrategy::propose(const StrategyContext& context) const {
  return {{"all", joined(context.previous_members, context.new_members)}};
}

std::vector<EnsembleCandidate> LibraryStrategy::propose(const StrategyContext& context) const {
  // Offering every loser for ever would make each iteration slower than the last, and the weights fit noise.
  constexpr std::size_t chances = 32;
  const std::size_t iteration = context.new_members.empty() ? 0 : context.new_members.front()->iteration;
  std::vector<Member> offered;
  std::ranges::copy_if(context.library, std::back_inserter(offered), [&](const Member& member) {
    return member->iteration + chances >= iteration || std::ranges::count(context.previous_members, member) > 0;
  });
  return {{"library", joined(offered, context.new_members), true}};
}

}  // namespace adanet
