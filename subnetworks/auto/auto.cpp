#include "subnetworks/auto/auto.h"

#include <algorithm>

#include "subnetworks/auto/families/users_candidate.h"
#include "subnetworks/auto/planner.h"
#include "subnetworks/generators/library_defaults.h"
#include "subnetworks/generators/pool.h"

namespace adanet {
namespace {

/// The fall in a mean loss that raises the held-out rows' log-likelihood by 1.
double unit_of_likelihood(const DataShape& data, double loss) {
  return (data.task == Task::regression ? 2 * loss : 1) / static_cast<double>(data.heldout_rows * data.folds);
}

/// Whether the last half of the iterations have brought next to nothing.
bool has_stalled(std::span<const double> losses, const DataShape& data) {
  // Gains come in bursts, so a shorter stretch without one shows little.
  constexpr std::size_t shortest_window = 12;
  // A fall of under 0.05% is far within the noise of any held-out loss.
  constexpr double negligible_share = 0.0005;
  // Dozens of candidates gain this much by luck. A search that chased it would end with near copies of the luckiest.
  constexpr double lucky_units = 2;
  const std::size_t window = std::max(shortest_window, losses.size() / 2);
  if (losses.size() <= window) return false;
  const double before = losses[losses.size() - 1 - window];
  const double luck = data.heldout_rows > 0 ? lucky_units * unit_of_likelihood(data, before) : 0;
  return before - losses.back() < std::max(negligible_share * before, luck);
}

}  // namespace

void AutoOptions::declare(OptionList& options) {
  Option& types =
      options.add("families", families, "The built-in learners to try, by their builders' types. Unset: all.");
  for (const automatic::Family* family : automatic::built_in_families()) types.words.emplace_back(family->type());
  options.add("candidates", candidates, "More builders to try, vary and mix. Any of their options may be a range.")
      .with_ranges();
  options.add("derive_features", derive_features, "False tries no formulas and no target means of sets of columns.");
}

Problems AutoOptions::check() const {
  if (!candidates.empty()) return PoolOptions{candidates}.check();
  return families && families->empty() ? Problems{"with no `families` it needs `candidates`"} : Problems();
}

// The user's come first, since a built-in family would claim any report of its type.
Auto::Auto(const AutoOptions& options, const Registry& registry) : may_derive_(options.derive_features.value_or(true)) {
  for (const CandidateSpace& candidate : candidate_spaces(options.candidates, registry)) {
    families_.push_back(users_families_.emplace_back(automatic::family_of(candidate)).get());
  }
  for (const automatic::Family* family : automatic::built_in_families()) {
    if (!options.families || std::ranges::count(*options.families, family->type()) > 0) families_.push_back(family);
  }
}

Builders Auto::generate(const GeneratorContext& context) const {
  return has_stalled(context.ensemble_losses, context.data)
             ? Builders()
             : automatic::plan_iteration(context, families_, may_derive_);
}

void Auto::check(const Problem& problem) const {
  for (const automatic::Family* family : families_) family->check(problem);
}

std::vector<std::string> Auto::advice(const Problem& problem) const {
  if (!problem.schema.image) return {};
  return {
      "the auto generator takes pixels for columns; a `cnn` in a pool usually does better on images (adanet options "
      "cnn)"};
}

GeneratorDefaults Auto::defaults() const { return library_defaults(); }

}  // namespace adanet
