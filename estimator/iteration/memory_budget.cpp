#include "estimator/iteration/memory_budget.h"

#include <algorithm>
#include "estimator/problem/table_room.h"

namespace adanet {
namespace {

double bytes_of(const Member& member, const SearchState& state) {
  // A forest is also held laid out for predicting, and saving the model makes two more copies of its members.
  const std::size_t copies = state.best.ensemble.weight_of(member->name) ? 4 : 2;
  return static_cast<double>(member->outputs.flat().size_bytes() + member->last_layer_outputs.flat().size_bytes() +
                             copies * state.report_of(*member).model_bytes);
}

double bytes_of_members(const SearchState& state) {
  double bytes = 0;
  for (const Member& member : state.library.empty() ? state.best.ensemble.members : state.library) {
    bytes += bytes_of(member, state);
  }
  return bytes;
}

}  // namespace

MemoryBudget::MemoryBudget(const Problem& problem, std::optional<double> limit_in_megabytes)
    : bytes_beside_data_(bytes_left_for_search(limit_in_megabytes,
                                               bytes_of_rows(problem.data.rows(), problem.data.features.columns()))) {}

std::size_t MemoryBudget::free_for_jobs(const SearchState& state) const {
  return static_cast<std::size_t>(std::clamp(bytes_beside_data_ - bytes_of_members(state), 0.0, 1e18));
}

void MemoryBudget::trim_library(SearchState& state) const {
  double excess = bytes_of_members(state) - bytes_beside_data_ / 2;
  std::vector<Member> kept;
  for (const Member& member : state.library) {
    if (excess > 0 && !state.best.ensemble.weight_of(member->name)) {
      excess -= bytes_of(member, state);
    } else {
      kept.push_back(member);
    }
  }
  state.library = std::move(kept);
}

}  // namespace adanet
