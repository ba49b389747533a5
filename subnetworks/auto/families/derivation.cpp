#include "subnetworks/auto/families/derivation.h"

#include <algorithm>

#include "adanet/options/declare.h"

namespace adanet::automatic {
namespace {

bool derives(const Report& report) { return report.hparams["type"].to_string() == DerivedFeatures::type; }

/// Each set has a mean for each of the first few logits, and a count.
std::size_t derived_columns(const DataShape& data, Derivation derivation) {
  constexpr std::size_t most_means = 8;
  return (data.numeric_columns > 0 ? derivation.formulas : 0) +
         derivation.target_means * (std::min(data.logits_dimension, most_means) + 1);
}

}  // namespace

const Setting& learner_hparams(const Report& report) {
  return derives(report) ? report.hparams["builder"] : report.hparams;
}

Derivation derivation_of(const Report& report) {
  return derives(report) ? from_setting<Derivation>(report.hparams) : underived;
}

DataShape widened(DataShape data, Derivation derivation) {
  data.numeric_columns += derived_columns(data, derivation);
  return data;
}

double seconds_to_derive(const DataShape& data, Derivation derivation) {
  constexpr double seconds_to_search_a_row = 1.2e-5;
  constexpr std::size_t most_searched_rows = 15'000;
  constexpr double seconds_per_cell = 2.5e-8;
  if (derivation.is_empty()) return 0;
  const std::size_t columns = data.numeric_columns + data.categorical_columns + derived_columns(data, derivation);
  return seconds_to_search_a_row * static_cast<double>(std::min(data.training_rows, most_searched_rows)) +
         seconds_per_cell * static_cast<double>(data.rows * columns);
}

// A candidate without any stays so: it is there for a table on which they do harm.
void mutate(Derivation& derivation, Mutation& mutation) {
  if (derivation.is_empty()) return;
  mutation.redraw(derivation.formulas, {0, 8, 16, 32});
  mutation.redraw(derivation.target_means, {4, 8, 16, 32});
}

}  // namespace adanet::automatic
