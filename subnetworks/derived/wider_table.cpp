#include "subnetworks/derived/wider_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/base/shared_cache.h"
#include "adanet/data/split/subset.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/graph/ops.h"
#include "subnetworks/derived/formula_search.h"
#include "subnetworks/derived/target_means.h"

namespace adanet::derived {
namespace {

/// Candidates that want up to 32 share one search, and each takes the first of its choices.
template <class Found>
const Found& shared_search(const BuildContext& context, int wanted, Found (*search)(const BuildContext&, std::size_t)) {
  const std::size_t count = std::max(wanted, 32);
  return context.problem().cache->get<Found>(fmt::format("{} in fold {}", count, context.job().fold),
                                             [&] { return search(context, count); });
}

std::string describe(const ColumnSet& set, const Schema& schema) {
  std::vector<std::string> names;
  for (const GridColumn& grid : set.columns)
    names.push_back((grid.cells_per_unit > 0 ? "about " : "") + name_in_formulas(schema.features[grid.column]));
  return fmt::format("target by {}", fmt::join(names, ", "));
}

void add_derived_features(Schema& schema, ConstView values) {
  for (std::size_t column = schema.features.size(); column < values.columns; ++column)
    schema.features.push_back({.name = fmt::format("derived feature {}", column)});
  for (std::size_t row = 0; row < values.rows; ++row) {
    for (std::size_t column = 0; column < values.columns; ++column) {
      if (std::isnan(values(row, column))) schema.features[column].has_missing = true;
    }
  }
  schema.image.reset();
}

/// The rows to copy if the job has only a small part of them, and otherwise none. Then its fold among those.
std::pair<std::vector<Row>, Fold> rows_for(const BuildContext& context) {
  const Fold& fold = context.fold();
  if (2 * (fold.training.size() + fold.heldout.size()) >= context.problem().data.rows()) return {{}, fold};
  std::vector<Row> rows = fold.training;
  rows.insert(rows.end(), fold.heldout.begin(), fold.heldout.end());
  return {std::move(rows), fold_in_order(fold.training.size(), fold.heldout.size())};
}

}  // namespace

OtherTable wider_table(const BuildContext& context, const Derivation& derivation) {
  Setting::List descriptions;
  const Problem& narrow = context.problem();
  std::vector<Value> parts{context.features()};
  if (derivation.formulas > 0) {
    const Formulas& found = shared_search(context, derivation.formulas, search_formulas);
    const std::size_t count = std::min<std::size_t>(found.formulas.size(), derivation.formulas);
    if (count > 0) parts.push_back(found.compute(context.features(), count));
    for (std::size_t i = 0; i < count; ++i) descriptions.emplace_back(found.describe(found.formulas[i], narrow.schema));
  }
  std::span<const Columns> sets;
  if (derivation.target_means > 0) sets = shared_search(context, derivation.target_means, search_sets);
  const TargetMeans means(context, sets.first(std::min<std::size_t>(sets.size(), derivation.target_means)),
                          derivation.min_rows);
  if (!means.sets().empty()) parts.push_back(means.compute(context.features()));
  for (const ColumnSet& set : means.sets()) descriptions.emplace_back(describe(set, narrow.schema));
  const Value features = concat(parts);

  auto [rows, fold] = rows_for(context);
  const Dataset& data = narrow.data;
  Dataset wider = rows.empty() ? with_features(data, {}) : subset_without_features(data, rows);
  wider.features =
      rows.empty() ? predict(context.graph(), features.id(), data.features) : context.compute(features, rows);
  const ConstView for_training = means.for_training();
  for (std::size_t i = 0; i < for_training.columns; ++i) {
    const std::span<float> row = wider.features.row(fold.training[i]).last(for_training.rows);
    for (std::size_t k = 0; k < row.size(); ++k) row[k] = for_training(k, i);
  }
  Schema schema = narrow.schema;
  add_derived_features(schema, wider.features);
  return {std::make_shared<Problem>(
              narrow.for_job(std::move(schema), std::move(wider), context.job().fold, std::move(fold))),
          features,
          {"derived_features", std::move(descriptions)}};
}

}  // namespace adanet::derived
