#include "subnetworks/subset/screening.h"

#include <algorithm>
#include <numeric>

#include "adanet/base/parallel.h"
#include "adanet/data/split/subset.h"
#include "subnetworks/derived/residuals.h"
#include "subnetworks/subset/column_evidence.h"

namespace adanet {
namespace {

using trees::Bin;

std::size_t screened_rows(const Problem& problem) {
  constexpr std::size_t most_cells = 40'000'000;
  return std::clamp<std::size_t>(most_cells / problem.schema.features.size(), 2000, 50'000);
}

Schema schema_of(const Schema& wide, std::span<const std::int32_t> columns) {
  Schema schema{.targets = wide.targets, .head = wide.head, .metrics = wide.metrics, .metric = wide.metric};
  for (const std::int32_t column : columns) schema.features.push_back(wide.features[column]);
  return schema;
}

Matrix values_of(ConstView features, std::span<const Row> rows, std::span<const std::int32_t> columns) {
  Matrix values(rows.size(), columns.size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    std::ranges::transform(columns, values.row(i).begin(),
                           [&](std::int32_t column) { return features(rows[i], column); });
  return values;
}

class Screen {
 public:
  Screen(const BuildContext& context, const Screening& screening)
      : context_(context),
        screening_(screening),
        features_(context.schema().features),
        rows_(derived::some_training_rows(context, screened_rows(context.problem()))),
        bins_(trees::bin_numbers(context.problem(), screening_bins, rows_, context.job().deadline)) {
    const auto& edges = trees::shared_edges(context.problem(), screening_bins, context.job().deadline);
    for (std::size_t column = 0; column < features_.size(); ++column) {
      std::ranges::replace(bins_[column], static_cast<Bin>(edges[column].count()), Bin{screening_bins});
      if (features_[column].type != ColumnType::categorical) continue;
      // The commonest levels have the lowest codes.
      for (const float code : derived::column_of(context.problem().data, column, rows_))
        bins_[column].push_back(static_cast<Bin>(std::min(code, float{screening_bins})));
    }
  }

  std::vector<std::int32_t> run() {
    constexpr int most_rounds = 8;
    for (int round = 0; round < most_rounds && kept_.size() < screening_.most_columns && add_columns(); ++round) {
    }
    for (std::int32_t column = 0; column < std::ssize(features_); ++column) {
      if (features_[column].part == Part::term) kept_.push_back(column);
    }
    std::ranges::sort(kept_);
    return kept_;
  }

 private:
  /// For each of the logits that are worst fitted, a row.
  Matrix gradients() const {
    const Problem& wide = context_.problem();
    Dataset data = subset_without_features(wide.data, rows_);
    data.features = values_of(wide.data.features, rows_, kept_);
    return derived::gradients_after_boosting(
        context_, wide.for_job(schema_of(wide.schema, kept_), std::move(data), 0, fold_in_order(rows_.size())));
  }

  /// The gradients, and then the first of them times each of the strongest columns so far.
  std::vector<Probes> probes(ConstView gradients) const {
    std::vector<Probes> rows(rows_.size());
    std::vector<float> values(rows_.size());
    for (std::size_t probe = 0; probe < std::min(Probes::count, gradients.rows + kept_.size()); ++probe) {
      if (probe < gradients.rows) {
        std::ranges::copy(gradients.row(probe), values.begin());
      } else {
        std::ranges::copy(bins_[kept_[probe - gradients.rows]], values.begin());
        centre(values);
        std::ranges::transform(values, gradients.row(0), values.begin(), std::multiplies());
      }
      centre(values);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i].values[probe] = values[i];
        rows[i].values[Probes::count + probe] = values[i] * values[i];
      }
    }
    return rows;
  }

  static void centre(std::span<float> values) {
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    for (float& value : values) value -= static_cast<float>(mean);
  }

  /// For each column, how many useless ones would look as good. Effects of its own get half of the allowance.
  std::vector<double> false_rivals(ConstView gradients) const {
    const std::vector<Probes> rows = probes(gradients);
    std::vector<double> rivals(features_.size(), HUGE_VAL);
    constexpr std::size_t block = 256;
    parallel_blocks(features_.size(), block, [&](std::size_t first, std::size_t count) {
      context_.job().deadline.throw_if_passed();
      for (std::size_t column = first; column < first + count; ++column) {
        if (bins_[column].empty()) continue;
        const auto chances = chances_of(bins_[column], features_[column].type == ColumnType::numeric, rows);
        for (std::size_t probe = 0; probe < chances.size(); ++probe) {
          const std::size_t alike = probe < gradients.rows ? gradients.rows : chances.size() - gradients.rows;
          rivals[column] = std::min(rivals[column], chances[probe] * static_cast<double>(2 * alike * features_.size()));
        }
      }
    });
    for (const std::int32_t column : kept_) rivals[column] = HUGE_VAL;
    return rivals;
  }

  // A few at a time, or one effect could fill every place with its near copies. Returns whether any passed.
  bool add_columns() {
    constexpr std::size_t first_few = 8;
    constexpr double usual_rounds = 2;
    const std::vector<double> rivals = false_rivals(gradients());
    std::vector<std::int32_t> order(features_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::int32_t column) { return rivals[column]; });
    const std::size_t before = kept_.size();
    order.resize(std::min({order.size(), std::max(first_few, before), screening_.most_columns - before}));
    for (const std::int32_t column : order) {
      const bool is_only_choice = kept_.empty() && !bins_[column].empty();
      if (is_only_choice || usual_rounds * rivals[column] < screening_.false_columns) kept_.push_back(column);
    }
    return kept_.size() > before;
  }

  const BuildContext& context_;
  Screening screening_;
  const std::vector<Feature>& features_;
  std::vector<Row> rows_;
  /// By feature, for those rows. Empty for a term.
  std::vector<std::vector<Bin>> bins_;
  /// Strongest first.
  std::vector<std::int32_t> kept_;
};

}  // namespace

std::vector<std::int32_t> screen_columns(const BuildContext& context, const Screening& screening) {
  return Screen(context, screening).run();
}

double screening_bytes(const Problem& problem) {
  const std::size_t rows = std::min(problem.splits.job_rows(), screened_rows(problem));
  return static_cast<double>((rows + sizeof(trees::BinEdges)) * problem.schema.features.size());
}

Problem with_columns(const Problem& problem, std::span<const std::int32_t> columns, std::size_t fold) {
  const Dataset& data = problem.data;
  const std::vector<Row> rows = row_range(0, data.rows());
  Problem narrow =
      problem.for_job(schema_of(problem.schema, columns), with_features(data, values_of(data.features, rows, columns)),
                      fold, problem.splits.folds[fold]);
  narrow.unsampled_rows = problem.unsampled_rows;
  return narrow;
}

}  // namespace adanet
