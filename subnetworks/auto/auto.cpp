#include "subnetworks/auto/auto.h"

#include <algorithm>

#include "subnetworks/auto/planner.h"

namespace adanet {
namespace {

/// Whether the last half of the iterations have brought next to nothing.
bool has_stalled(std::span<const double> losses) {
  // Gains come in bursts, so a shorter stretch without one shows little.
  constexpr std::size_t shortest_window = 12;
  // A fall of under 0.05% is far within the noise of any held-out loss.
  constexpr double unchanged_loss = 0.9995;
  const std::size_t window = std::max(shortest_window, losses.size() / 2);
  return losses.size() > window && losses.back() > unchanged_loss * losses[losses.size() - 1 - window];
}

}  // namespace

Builders Auto::generate(const GeneratorContext& context) const {
  return has_stalled(context.ensemble_losses) ? Builders() : automatic::plan_iteration(context, families_);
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

GeneratorDefaults Auto::defaults() const {
  const Setting::Map mixing{
      {"lambda", 1e-5},          // so light that complexity only breaks ties
      {"use_bias", true},        // mends a level that all members share
      {"shrinkage", 15},         // steadies the weights when rows are few
      {"min_share", 0.035},      // a member with less adds size and nothing else
      {"most_bias_logits", 64},  // a bias for more is slow to fit
  };
  // Under `library`, a candidate that loses competes for weight again later.
  return {
      .strategy = with_type("library"), .ensembler = with_type("complexity_regularized", mixing), .ends_search = true};
}

}  // namespace adanet
