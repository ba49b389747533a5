#include "subnetworks/auto/families/derivation.h"

#include <algorithm>

#include "adanet/options/declare.h"
#include "subnetworks/derived/residuals.h"
#include "subnetworks/subset/subset_builder.h"
#include "subnetworks/trees/columns/target_statistics.h"

namespace adanet::automatic {
namespace {

/// Each set has a mean for each of the first few logits, and a count.
std::size_t derived_columns(const DataShape& data, Derivation derivation) {
  return (data.numeric_columns > 0 ? derivation.formulas : 0) +
         derivation.target_means * (std::min(data.logits_dimension, trees::most_statistics) + 1);
}

}  // namespace

Derivation derivation_of(const Report& report) {
  const Setting& hparams = without_subset(report.hparams);
  return hparams["type"] == Setting(DerivedFeatures::type) ? from_setting<Derivation>(hparams) : underived;
}

DataShape widened(DataShape data, Derivation derivation) {
  data.numeric_columns += derived_columns(data, derivation);
  return data;
}

double seconds_to_derive(const DataShape& data, Derivation derivation, bool searches) {
  constexpr double seconds_to_search_a_row = 1.2e-5;
  constexpr double seconds_to_boost_a_logit = 5e-7;
  constexpr std::size_t most_searched_rows = 15'000;
  constexpr double seconds_per_cell = 2.5e-8;
  if (derivation.is_empty()) return 0;
  const std::size_t columns = data.numeric_columns + data.categorical_columns + derived_columns(data, derivation);
  const double widening = seconds_per_cell * static_cast<double>(data.rows * columns);
  if (!searches) return widening;
  const std::size_t boosted = std::min(data.training_rows, derived::most_boosted_rows(data.logits_dimension));
  return widening + seconds_to_search_a_row * static_cast<double>(std::min(boosted, most_searched_rows)) +
         seconds_to_boost_a_logit * static_cast<double>(boosted * data.logits_dimension);
}

double bytes_to_derive(const DataShape& data, Derivation derivation) {
  if (derivation.is_empty()) return 0;
  const std::size_t values =
      data.numeric_columns + data.categorical_columns + 3 * derived_columns(data, derivation) / 2;
  return static_cast<double>(data.rows * values * sizeof(float));
}

// A candidate without any stays so: it is there for a table on which they do harm.
void mutate(Derivation& derivation, Mutation& mutation) {
  if (derivation.is_empty()) return;
  mutation.redraw(derivation.formulas, {0, 8, 16, 32});
  mutation.redraw(derivation.target_means, {4, 8, 16, 32});
}

}  // namespace adanet::automatic
