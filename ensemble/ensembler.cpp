#include "ensemble/ensembler.h"

#include <algorithm>

#include "adanet/kernels/arithmetic.h"
#include "adanet/kernels/elementwise.h"
#include "adanet/kernels/products/matmul.h"
#include "ensemble/tempering.h"

namespace adanet {
namespace {

void add_contribution(const FrozenSubnetwork& member, const Weight& weight, std::size_t first_row, View logits) {
  const ConstView outputs = member.outputs.view().slice(first_row, logits.rows);
  if (weight.form == Weight::Form::scalar) {
    return kernels::add_scaled(static_cast<float>(weight.values.front()), outputs.flat(), logits.flat());
  }
  const Floats values(weight.values.begin(), weight.values.end());
  const ConstView factors{values.data(), values.size() / weight.columns, weight.columns};
  Matrix product(logits.rows, logits.columns);
  if (weight.form == Weight::Form::vector) {
    kernels::combine(kernels::Arithmetic::multiply, outputs, factors, product);
  } else {
    kernels::matmul({member.last_layer_or_logits().slice(first_row, logits.rows)}, {factors}, product);
  }
  kernels::add_scaled(1, product.flat(), logits.flat());
}

}  // namespace

void mix(std::span<const Member> members, const Mixture& mixture, std::size_t first_row, View logits) {
  std::ranges::fill(logits.flat(), 0.F);
  for (std::size_t j = 0; j < members.size(); ++j) {
    if (!mixture.weights[j].is_zero()) add_contribution(*members[j], mixture.weights[j], first_row, logits);
  }
  const std::vector<float> bias(mixture.bias.begin(), mixture.bias.end());
  if (!bias.empty()) kernels::combine(kernels::Arithmetic::add, logits, {bias.data(), 1, bias.size()}, logits);
  if (mixture.tempering) temper(logits, *mixture.tempering);
}

Examples examples_of(const Labels& labels, RowRange range, ConstView logits) {
  const std::span<const float> weights = labels.weights;
  return {logits, labels.values.view().slice(range.first, range.count),
          weights.empty() ? weights : weights.subspan(range.first, range.count)};
}

}  // namespace adanet
