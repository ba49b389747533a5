#include "subnetworks/derived/residuals.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "adanet/base/shared_cache.h"
#include "adanet/data/split/sample_positions.h"
#include "adanet/data/split/subset.h"
#include "subnetworks/trees/tree_sum.h"

namespace adanet::derived {
namespace {

constexpr std::size_t most_rows = 24'000;
constexpr std::size_t most_logits = 3;

struct Slopes {
  Matrix gradients;
  Matrix hessians;
};

/// These rows alone, all for training.
Problem problem_on(const Problem& whole, std::span<const Row> rows) {
  return whole.for_job(whole.schema, subset(whole.data, rows), 0, fold_in_order(rows.size()));
}

/// Those of each of the problem's rows, after a short run of boosting on them all.
Slopes slopes_after_boosting(const BuildContext& context, const Problem& problem) {
  const int rounds = problem.schema.features.empty() ? 0 : 24;
  constexpr double root_of_rows_per_leaf = 6;
  const Head& head = context.head();
  const Labels labels{problem.data.labels, problem.data.weights};
  const std::size_t rows = problem.data.rows();
  const double mean_weight =
      Examples{labels.values, labels.values, labels.weights}.total_weight() / static_cast<double>(rows);
  const auto leaves = static_cast<std::size_t>(std::clamp(std::sqrt(rows) / root_of_rows_per_leaf, 4.0, 32.0));
  trees::TreeSumOptions options{.columns = {.bins = 63, .one_hot_levels = 32}, .shrinkage = 0.25};
  options.growth.leaves = leaves;
  options.growth.min_leaf_rows = 10;
  options.growth.l2 = 2 * head.loss_multiple() * mean_weight;
  options.growth.max_leaf_step = head.is_quadratic() ? HUGE_VAL : 2;
  options.growth.search = {.column_fraction = 0.6, .histograms = leaves};

  const BuildContext::Job job{problem, context.previous_ensemble(), 0, shared_stream(context, "residuals"),
                              context.job().deadline};
  const BuildContext on_sample(job, context.graph());
  trees::TreeSum logits(on_sample, options, on_sample.constant_logits());
  Slopes slopes{Matrix(rows, head.logits_dimension()), Matrix(rows, head.logits_dimension())};
  for (int round = 0;; ++round) {
    job.deadline.throw_if_passed();
    const double loss = head.total_loss({logits.on_training_rows(), labels.values, labels.weights},
                                        {.gradient = slopes.gradients, .hessian = slopes.hessians});
    if (!std::isfinite(loss)) throw std::runtime_error("it diverged: the loss is not finite");
    if (round == rounds) return slopes;
    logits.set_derivatives(slopes.gradients, slopes.hessians);
    logits.add_tree();
  }
}

/// A logit, and the variance of its gradients for each unit of their Hessians.
struct Logit {
  std::size_t index = 0;
  double squares = 0;
  double dispersion = 0;
};

std::vector<Logit> worst_fitted_logits(const Slopes& slopes) {
  std::vector<Logit> logits;
  for (std::size_t k = 0; k < slopes.gradients.columns(); ++k) {
    double squares = 0;
    double hessians = 0;
    for (std::size_t i = 0; i < slopes.gradients.rows(); ++i) {
      squares += std::pow(slopes.gradients(i, k), 2);
      hessians += slopes.hessians(i, k);
    }
    if (squares > 0 && hessians > 0) logits.push_back({k, squares, squares / hessians});
  }
  std::ranges::stable_sort(logits, std::greater(), &Logit::squares);
  logits.resize(std::min(logits.size(), most_logits));
  return logits;
}

Residuals sample_residuals(const BuildContext& context) {
  const std::vector<Row> training = some_training_rows(context, most_boosted_rows(context.logits_dimension()));
  const Slopes slopes = slopes_after_boosting(context, problem_on(context.problem(), training));
  const std::vector<Logit> logits = worst_fitted_logits(slopes);
  if (logits.empty()) return {};
  // The Hessian alone would make much of one wild row, and the square alone would cap what a few rows can show.
  const auto variance = [&](Row i, const Logit& logit) {
    return (logit.dispersion * slopes.hessians(i, logit.index) + std::pow(slopes.gradients(i, logit.index), 2)) / 2;
  };
  std::vector<double> sizes(training.size());
  for (Row i = 0; i < sizes.size(); ++i) {
    for (const Logit& logit : logits) sizes[i] += variance(i, logit);
    sizes[i] = std::sqrt(sizes[i]);
  }
  const double sure_size = sizes.size() <= most_rows ? 0 : std::accumulate(sizes.begin(), sizes.end(), 0.0) / most_rows;
  Random random = shared_stream(context, "sample");
  std::vector<Row> drawn;
  for (Row i = 0; i < sizes.size(); ++i) {
    if (random.uniform() * sure_size < sizes[i]) drawn.push_back(i);
  }
  random.shuffle(std::span(drawn));

  Residuals residuals{.gradients = Matrix(logits.size(), drawn.size()),
                      .variances = Matrix(logits.size(), drawn.size())};
  // With a mean variance near 1, nothing depends on the scale of the rows' weights.
  const double unit = std::sqrt(logits.front().squares / static_cast<double>(training.size()));
  for (const Row i : drawn) {
    const double factor = std::max(1.0, sure_size / sizes[i]) / unit;
    for (std::size_t k = 0; k < logits.size(); ++k) {
      residuals.gradients(k, residuals.rows.size()) = static_cast<float>(factor * slopes.gradients(i, logits[k].index));
      residuals.variances(k, residuals.rows.size()) = static_cast<float>(factor * factor * variance(i, logits[k]));
    }
    residuals.rows.push_back(training[i]);
  }
  return residuals;
}

}  // namespace

const Residuals& shared_residuals(const BuildContext& context) {
  return context.problem().cache->get<Residuals>(std::to_string(context.job().fold),
                                                 [&] { return sample_residuals(context); });
}

Matrix gradients_after_boosting(const BuildContext& context, const Problem& problem) {
  const Slopes slopes = slopes_after_boosting(context, problem);
  const std::vector<Logit> logits = worst_fitted_logits(slopes);
  Matrix gradients(std::max<std::size_t>(logits.size(), 1), problem.data.rows());
  for (std::size_t k = 0; k < logits.size(); ++k) {
    const double unit = std::sqrt(logits[k].squares / static_cast<double>(gradients.columns()));
    for (std::size_t i = 0; i < gradients.columns(); ++i)
      gradients(k, i) = static_cast<float>(slopes.gradients(i, logits[k].index) / unit);
  }
  return gradients;
}

Random shared_stream(const BuildContext& context, std::string_view work) {
  return Random(context.job().seed).fork("derived").fork(work).fork(context.job().fold);
}

std::vector<std::int32_t> sources_in_any_order(const Schema& schema, Random& random, std::optional<ColumnType> type) {
  std::vector<std::int32_t> found;
  for (std::int32_t i = 0; i < std::ssize(schema.features); ++i) {
    const Feature& feature = schema.features[i];
    if (!feature.monotone && feature.part != Part::term && feature.type == type.value_or(feature.type))
      found.push_back(i);
  }
  random.shuffle(std::span(found));
  return found;
}

std::vector<Row> some_training_rows(const BuildContext& context, std::size_t most) {
  const std::vector<Row>& training = context.fold().training;
  std::vector<Row> rows = sample_positions(training.size(), most);
  for (Row& row : rows) row = training[row];
  return rows;
}

std::vector<float> column_of(const Dataset& data, std::size_t column, std::span<const Row> rows) {
  std::vector<float> values(rows.size());
  std::ranges::transform(rows, values.begin(), [&](Row row) { return data.features(row, column); });
  return values;
}

}  // namespace adanet::derived
