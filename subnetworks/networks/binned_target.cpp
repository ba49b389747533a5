#include "subnetworks/networks/binned_target.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "adanet/graph/ops.h"
#include "adanet/graph/ops/features/interpolation.h"
#include "subnetworks/job/sort_numbers.h"

namespace adanet {

std::optional<BinnedTarget> BinnedTarget::of(const BuildContext& context, std::size_t bins) {
  const Head& head = context.head();
  if (!head.is_quadratic() || head.links() != std::vector{Link::identity}) return std::nullopt;
  Matrix all = gather_labels(context.problem().data, context.fold().training).values;
  const std::span<float> sorted = all.flat();
  sort_numbers(sorted);

  BinnedTarget target;
  for (std::size_t bin = 0; bin < bins; ++bin) {
    // The tails get more than their share, since errors there cost most.
    const double place =
        (1 - std::cos(std::numbers::pi * static_cast<double>(bin) / static_cast<double>(bins - 1))) / 2;
    const float label = sorted[std::lround(place * static_cast<double>(sorted.size() - 1))];
    if (bin == 0 || std::isnormal(1 / (label - target.labels_.back()))) target.labels_.push_back(label);
  }
  if (target.bins() < 2) return std::nullopt;
  const Matrix outcomes = head.outcomes(as_column(target.labels_));
  target.logits_.assign(outcomes.flat().begin(), outcomes.flat().end());

  std::vector<float>& counts = target.constant_scores_;
  counts.assign(target.bins(), 1);
  for (std::size_t bin = 0; const float label : sorted) {
    while (bin + 1 < target.bins() && label - target.labels_[bin] > target.labels_[bin + 1] - label) ++bin;
    ++counts[bin];
  }
  for (float& count : counts) count = std::log(count / static_cast<float>(sorted.size()));
  return target;
}

Value BinnedTarget::logits(Value scores) const {
  return matmul(softmax(scores), constant(scores.graph(), {{bins(), 1}}, logits_));
}

Value BinnedTarget::loss(const BuildContext& context, Value scores) const {
  constexpr double least_probability = 1e-12;
  Matrix identity(bins(), bins());
  for (std::size_t bin = 0; bin < bins(); ++bin) identity(bin, bin) = -static_cast<float>(bins());
  Value shares = interpolated_embedding(context.labels(),
                                        constant(context.graph(), {{bins(), bins()}}, identity.flat()), {labels_});
  if (const Value weights = context.weights()) shares = shares * weights / mean(weights + least_probability);
  return mean(mean(logarithm(softmax(scores) + least_probability), 1) * shares);
}

}  // namespace adanet
