#include "ensemble/ensembler.h"

#include <algorithm>

#include "adanet/kernels/arithmetic.h"

namespace adanet {

void mix(std::span<const Member> members, const Mixture& mixture, std::size_t first_row, View logits) {
  std::ranges::fill(logits.flat(), 0.F);
  for (std::size_t j = 0; j < members.size(); ++j) {
    if (mixture.weights[j] == 0) continue;
    const ConstView outputs = members[j]->outputs.view().slice(first_row, logits.rows);
    kernels::add_scaled(static_cast<float>(mixture.weights[j]), outputs.flat(), logits.flat());
  }
  if (mixture.bias.empty()) return;
  const std::vector<float> bias(mixture.bias.begin(), mixture.bias.end());
  kernels::combine(kernels::Arithmetic::add, logits, {bias.data(), 1, bias.size()}, logits);
}

Examples examples_of(const Labels& labels, RowRange range, ConstView logits) {
  const std::span<const float> weights = labels.weights;
  return {logits, labels.values.view().slice(range.first, range.count),
          weights.empty() ? weights : weights.subspan(range.first, range.count)};
}

}  // namespace adanet
