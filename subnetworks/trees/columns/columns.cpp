#include "subnetworks/trees/columns/columns.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <optional>

#include "adanet/base/parallel.h"
#include "adanet/data/split/sample_positions.h"
#include "subnetworks/trees/columns/target_statistics.h"

namespace adanet::trees {
namespace {

using Kind = Recipe::Kind;

float direction_of(const Feature& feature) {
  if (!feature.monotone) return 0;
  return feature.monotone == Trend::increasing ? 1 : -1;
}

class ColumnMaker {
 public:
  ColumnMaker(const BuildContext& context, const ColumnOptions& options)
      : context_(context),
        options_(options),
        features_(context.problem().data.features),
        training_(context.fold().training),
        rows_(context.fold().training),
        sampled_(sample_positions(training_.size(), sample_size)) {
    rows_.insert(rows_.end(), context.fold().heldout.begin(), context.fold().heldout.end());
  }

  std::vector<Column> make() && {
    const Schema& schema = context_.schema();
    const auto& edges = shared_edges(context_.problem(), options_.bins, context_.job().deadline);
    auto binned = bin_numbers(context_.problem(), options_.bins, rows_, context_.job().deadline);
    for (std::size_t i = 0; i < schema.features.size(); ++i) {
      const Feature& feature = schema.features[i];
      if (feature.part == Part::term) continue;
      const auto index = static_cast<std::int32_t>(i);
      if (feature.type == ColumnType::numeric) {
        add_ordered({Kind::number, index}, edges[i], std::move(binned[i]));
      } else if (feature.levels.size() <= options_.one_hot_levels) {
        add({.bins = per_row(rows_, [&](Row row) { return static_cast<Bin>(features_(row, i)); }),
             .values = code_count(feature),
             .recipe = {Kind::levels, index}});
      } else {
        add_statistics({Kind::lookup, index}, code_count(feature));
      }
    }
    const Random random = context_.job().random.fork("generated features");
    for (const Recipe& recipe : generate_recipes(schema, options_.generated_features, random)) {
      if (recipe.kind == Kind::cross) {
        add_statistics(recipe, code_count(schema.features[recipe.first]) * recipe.second_codes);
      } else {
        add_values(recipe, per_row(rows_, [&](Row row) { return recipe.combine(features_.row(row)); }));
      }
    }
    std::ranges::stable_sort(columns_, {}, [](const Column& column) { return column.recipe.kind; });
    return std::move(columns_);
  }

 private:
  /// Smaller than for the shared bins, because every job pays for sorting it.
  static constexpr std::size_t sample_size = 4096;

  template <class Read, class Result = std::invoke_result_t<Read, Row>>
  static std::vector<Result> per_row(std::span<const Row> rows, const Read& read) {
    std::vector<Result> results(rows.size());
    constexpr std::size_t block_rows = 1U << 16U;
    parallel_blocks(rows.size(), block_rows, [&](std::size_t first, std::size_t count) {
      std::ranges::transform(rows.subspan(first, count), &results[first], read);
    });
    return results;
  }

  void add(Column column) {
    context_.job().deadline.throw_if_passed();
    const auto trained = std::span(column.bins).first(training_.size());
    if (std::ranges::adjacent_find(trained, std::not_equal_to()) != trained.end()) {
      columns_.push_back(std::move(column));
    }
  }

  void add_ordered(Recipe recipe, const BinEdges& edges, std::vector<Bin> bins) {
    const bool has_missing = std::ranges::find(bins, edges.count()) != bins.end();
    const float direction = recipe.kind == Kind::number ? direction_of(context_.schema().features[recipe.first]) : 0;
    add({std::move(bins), edges.count(), has_missing, std::move(recipe), edges, direction});
  }

  void add_values(Recipe recipe, std::span<const float> values) {
    std::vector<float> sample(sampled_.size());
    std::ranges::transform(sampled_, sample.begin(), [&](Row position) { return values[position]; });
    const BinEdges edges(std::move(sample), options_.bins);
    std::vector<Bin> bins(values.size());
    edges.assign(values, bins);
    add_ordered(std::move(recipe), edges, std::move(bins));
  }

  void add_statistics(Recipe recipe, std::size_t code_count) {
    if (!history_) {
      const Problem& problem = context_.problem();
      described_by_.assign(training_.begin(), training_.end());
      described_by_.insert(described_by_.end(), problem.unsampled_rows.begin(), problem.unsampled_rows.end());
      history_.emplace(problem.data, described_by_, context_.job().random.fork("row history"),
                       problem.unsampled_rows.size());
      targets_ = statistic_targets(problem, described_by_);
    }
    const auto code_of = [&](Row row) { return recipe.code(features_.row(row)); };
    const std::vector<std::uint32_t> codes = per_row(rows_, code_of);
    const std::vector<std::uint32_t> training_codes = per_row(described_by_, code_of);
    // The rows that have no value yet read the table, as they will in the saved model.
    const auto add_lookup = [&](std::vector<float> table, std::vector<float> values) {
      values.resize(std::min(values.size(), training_.size()));
      for (std::size_t i = values.size(); i < codes.size(); ++i) values.push_back(table[codes[i]]);
      recipe.table = std::move(table);
      add_values(recipe, values);
    };
    for (const std::vector<float>& targets : targets_) {
      TargetStatistic statistic = history_->statistic(training_codes, code_count, targets);
      add_lookup(std::move(statistic.table), std::move(statistic.of_rows));
    }
    if (recipe.kind == Kind::cross) return;
    std::vector<float> frequencies(code_count);
    for (const std::uint32_t code : training_codes) ++frequencies[code];
    add_lookup(std::move(frequencies), {});
  }

  const BuildContext& context_;
  ColumnOptions options_;
  ConstView features_;
  std::span<const Row> training_;
  std::vector<Row> rows_;
  std::vector<Row> sampled_;
  /// The training rows, and then any that are not in the sample.
  std::vector<Row> described_by_;
  std::optional<RowHistory> history_;
  std::vector<std::vector<float>> targets_;
  std::vector<Column> columns_;
};

}  // namespace

std::vector<Column> make_columns(const BuildContext& context, const ColumnOptions& options) {
  return ColumnMaker(context, options).make();
}

std::size_t most_columns(const Schema& schema, const ColumnOptions& options) {
  const std::size_t statistics = statistic_count(schema);
  std::size_t columns = 0;
  bool has_categories = false;
  for (const Feature& feature : schema.features) {
    if (feature.part == Part::term) continue;
    columns += feature.levels.size() > options.one_hot_levels ? statistics + 1 : 1;
    has_categories = has_categories || feature.type == ColumnType::categorical;
  }
  return columns + options.generated_features * (has_categories ? statistics : 1);
}

}  // namespace adanet::trees
