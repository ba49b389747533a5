#include "subnetworks/bases/additive.h"

#include <algorithm>
#include <cmath>

#include "adanet/graph/ops.h"
#include "adanet/options/declare.h"
#include "subnetworks/bases/penalized_fit.h"
#include "subnetworks/networks/column_statistics.h"

namespace adanet {
namespace {

/// Among the numbers, the positions of those that have values enough to bend between.
std::vector<std::int32_t> numbers_that_bend(const BuildContext& context) {
  std::vector<std::int32_t> positions;
  std::int32_t position = 0;
  const PlainInputs inputs = plain_inputs(context.schema());
  for (const std::int32_t column : inputs.numbers) {
    auto quantiles = column_statistics(context)[column].quantiles;
    if (std::ranges::unique(quantiles).begin() - quantiles.begin() > 2) positions.push_back(position);
    ++position;
  }
  return positions;
}

// Cosines whose sizes fall with their frequency: under one prior, their sum is a smooth random curve.
Value curves_of(Value numbers, std::size_t waves) {
  constexpr float span = 6;  // of scaled numbers
  const std::size_t columns = numbers.width();
  Matrix frequencies(1, waves);
  Matrix phases(1, waves);
  Matrix sizes(waves, waves);
  for (std::size_t wave = 0; wave < waves; ++wave) {
    const auto half_turns = static_cast<float>(wave + 2);  // The slope stands in for the first.
    frequencies(0, wave) = half_turns / (2 * span);
    phases(0, wave) = half_turns / 4;
    sizes(wave, wave) = std::pow(2 / half_turns, 1.5F);
  }
  const auto for_all = [&](const Matrix& values, const Shape& shape) {
    return constant(numbers.graph(), shape, repeat_row(values.flat(), columns).flat());
  };
  return periodic_embedding(numbers, for_all(frequencies, {{columns, waves}}), for_all(phases, {{columns, waves}}),
                            for_all(sizes, {{columns, waves, waves}}));
}

}  // namespace

void AdditiveOptions::declare(OptionList& options) {
  options.add("name", name, "This candidate's name.");
  options.add("waves", waves, "The cosines that bend each number's line. 0 gives a linear model.").between(0, 8);
  options.add("scaling", scaling, "How numbers are scaled, as in `dnn`.");
  options
      .add("pooling", pooling,
           "How far the columns share one penalty. Near 0 each has its own, and useless ones drop out. At 1000 it is "
           "plain ridge regression.")
      .above(0);
  stopping.declare(options);
}

Subnetwork Additive::build(BuildContext& context) const {
  Value basis = inputs_beside_terms(context, options_.scaling);
  if (const std::vector<std::int32_t> bending = numbers_that_bend(context); options_.waves > 0 && !bending.empty())
    basis = concat({basis, curves_of(select_columns(basis, bending), options_.waves)});
  return {.last_layer = basis, .logits = linear_in(basis, context)};
}

TrainOpSpec Additive::train_op(TrainContext& context) const {
  const PlainInputs inputs = plain_inputs(context.schema());
  std::vector<BasisTerm> terms(inputs.numbers.size(), {1, BasisTerm::Kind::slope});
  terms.insert(terms.end(), inputs.missing_flags, {1, BasisTerm::Kind::flag});
  for (const std::int32_t count : inputs.indicator_counts)
    terms.push_back({static_cast<std::size_t>(count), BasisTerm::Kind::levels});
  terms.insert(terms.end(), numbers_that_bend(context).size(),
               {static_cast<std::size_t>(options_.waves), BasisTerm::Kind::curve});
  return {penalized_fit(context, context.subnetwork().last_layer, std::move(terms), options_.pooling),
          options_.stopping};
}

Setting Additive::hparams() const { return with_type("additive", to_setting(options_)); }

double Additive::job_bytes(const Problem& problem) const {
  return penalized_fit_bytes(problem,
                             input_size(problem.schema, {.numeric_embedding = {.width = options_.waves}}).width);
}

}  // namespace adanet
