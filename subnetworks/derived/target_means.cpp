#include "subnetworks/derived/target_means.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "adanet/base/shared_cache.h"
#include "adanet/data/split/copies.h"
#include "adanet/graph/ops.h"
#include "subnetworks/trees/columns/target_statistics.h"

namespace adanet::derived {
namespace {

/// A set's combinations among the training rows.
struct Census {
  CombinationIndex index;
  /// Each row's number in the index.
  std::vector<std::uint32_t> codes;
  /// By code, the rows that have it. Those of one group count once, and those of no weight not at all.
  std::vector<std::size_t> counts;
};

/// The rows' weights, times and groups. Copies of a row are a group even where validation does not keep them together.
const Dataset& kinship_of(const Problem& problem) {
  const Dataset& data = problem.data;
  if (!data.groups.empty()) return data;
  return problem.cache->get<Dataset>("kinship", [&] {
    const std::vector<Row> firsts = first_copies(data);
    return Dataset{.weights = data.weights,
                   .groups = firsts.empty() ? std::vector<std::uint32_t>() : join_copies({}, firsts),
                   .times = data.times};
  });
}

Census take_census(const ColumnSet& set, ConstView features, const Dataset& data, std::span<const Row> rows) {
  Census census{CombinationIndex(rows.size())};
  for (const Row row : rows) census.codes.push_back(census.index.add(set.combination_of(features.row(row))));
  census.counts.resize(census.index.all().size() + 1);
  CombinationIndex counted(data.groups.empty() ? 0 : rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!data.weights.empty() && data.weights[rows[i]] == 0) continue;
    const std::size_t earlier = counted.all().size();
    const std::uint32_t code = census.codes[i];
    if (data.groups.empty() ||
        counted.add({std::bit_cast<float>(code), std::bit_cast<float>(data.groups[rows[i]])}) > earlier)
      ++census.counts[code];
  }
  return census;
}

/// Zero, which stands for all the others, and then the codes that are kept.
std::vector<std::uint32_t> kept_codes(const Census& census, std::size_t fewest_rows) {
  std::vector<std::uint32_t> kept{0};
  for (std::uint32_t code = 1; code < census.counts.size(); ++code) {
    if (census.counts[code] >= fewest_rows) kept.push_back(code);
  }
  // Their order then says nothing of the rows', and they pack well.
  std::ranges::sort(kept.begin() + 1, kept.end(), {}, [&](std::uint32_t code) { return census.index.all()[code - 1]; });
  return kept;
}

}  // namespace

TargetMeans::TargetMeans(const BuildContext& context, std::span<const Columns> sets, std::size_t fewest_rows)
    : training_rows_(context.fold().training.size()) {
  if (sets.empty()) return;
  constexpr double prior_rows = 3;
  const Dataset& data = kinship_of(context.problem());
  const std::vector<Row>& training = context.fold().training;
  const trees::RowHistory history(data, training, context.job().random.fork("target means"));
  const std::vector<std::vector<float>> targets = trees::statistic_targets(context.problem(), training);
  // In time, a training row's count would tell how many such rows are yet to come.
  const auto log_count = [&](std::size_t rows) {
    return rows < fewest_rows || !data.times.empty() ? 0 : std::log1p(static_cast<float>(rows));
  };
  for (const Columns& columns : sets) {
    context.job().deadline.throw_if_passed();
    ColumnSet set{columns};
    const Census census = take_census(set, context.problem().data.features, data, training);
    const std::vector<std::uint32_t> kept = kept_codes(census, fewest_rows);
    if (kept.size() == 1) continue;
    for (const std::uint32_t code : std::span(kept).subspan(1)) set.known.push_back(census.index.all()[code - 1]);
    sets_.push_back(std::move(set));

    Matrix entries(kept.size(), targets.size() + 1);
    for (std::size_t k = 0; k < targets.size(); ++k) {
      const trees::TargetStatistic means =
          history.cross_fitted(census.codes, census.counts.size(), targets[k], {prior_rows, fewest_rows});
      for (std::size_t i = 0; i < kept.size(); ++i) entries(i, k) = means.table[kept[i]];
      for_training_.insert(for_training_.end(), means.of_rows.begin(), means.of_rows.end());
    }
    for (std::size_t i = 0; i < kept.size(); ++i) entries(i, targets.size()) = log_count(census.counts[kept[i]]);
    for (const std::uint32_t code : census.codes)
      for_training_.push_back(log_count(std::max<std::size_t>(census.counts[code], 1) - 1));
    table_.append(entries);
  }
}

Value TargetMeans::compute(Value features) const {
  // The op reads only its own columns, so that a monotone one is plainly not among them.
  std::vector<std::int32_t> read;
  std::vector<std::int32_t> sizes;
  std::vector<ColumnSet> sets = sets_;
  for (ColumnSet& set : sets) {
    sizes.push_back(static_cast<std::int32_t>(set.known.size() + 1));
    for (GridColumn& grid : set.columns) {
      if (std::ranges::count(read, grid.column) == 0) read.push_back(grid.column);
      grid.column = static_cast<std::int32_t>(std::ranges::find(read, grid.column) - read.begin());
    }
  }
  const Value table = constant(features.graph(), {{table_.rows(), table_.columns()}}, table_.flat());
  return embedding(find_combinations(select_columns(features, read), sets), table, sizes);
}

}  // namespace adanet::derived
