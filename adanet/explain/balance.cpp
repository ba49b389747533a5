#include "adanet/explain/balance.h"

#include <algorithm>
#include <cmath>
#include <compare>
#include <numeric>

#include "adanet/linalg/linear_algebra.h"

namespace adanet {
namespace {

using Numbers = std::vector<double>;

/// For each row, its bin of similar values. Each level of a category has its own.
std::vector<Row> bins_of(const Trait& column) {
  constexpr std::size_t rows_in_bin = 32;
  const Numbers& values = column.values;
  std::vector<Row> order = row_range(0, values.size());
  const auto compare = [&](Row a, Row b) { return std::weak_order(values[a], values[b]); };
  std::ranges::sort(order, [&](Row a, Row b) { return std::is_lt(compare(a, b)); });
  std::vector<Row> bins(values.size());
  Row bin = 0;
  for (std::size_t i = 1, start = 0; i < order.size(); ++i) {
    const bool is_full = column.is_category || i - start >= rows_in_bin || std::isnan(values[order[i]]);
    if (is_full && std::is_neq(compare(order[i - 1], order[i]))) {
      ++bin;
      start = i;
    }
    bins[order[i]] = bin;
  }
  return bins;
}

double mean_of(std::span<const double> values, std::span<const double> shares) {
  return std::inner_product(values.begin(), values.end(), shares.begin(), 0.0);
}

/// With a mean of 0 and a deviation of 1, or all 0.
Numbers scores_of(Numbers values, std::span<const double> shares) {
  const double mean = mean_of(values, shares);
  double variance = 0;
  for (std::size_t row = 0; row < values.size(); ++row) variance += shares[row] * std::pow(values[row] - mean, 2);
  for (double& value : values) value = std::isnormal(variance) ? (value - mean) / std::sqrt(variance) : 0;
  return values;
}

/// For each column and row, its term in the sum that best fits the output. They are found by backfitting.
std::vector<Numbers> effects_on(Numbers residuals, std::span<const std::vector<Row>> columns,
                                std::span<const double> shares) {
  constexpr int passes = 5;
  std::vector<Numbers> effects(columns.size(), Numbers(shares.size()));
  for (std::size_t turn = 0; turn < passes * columns.size(); ++turn) {
    const std::vector<Row>& bins = columns[turn % columns.size()];
    Numbers& effect = effects[turn % columns.size()];
    Numbers sums(std::ranges::max(bins) + std::size_t{1});
    // As if each bin had two more rows, with no effect.
    Numbers weights(sums.size(), 2 / static_cast<double>(shares.size()));
    for (std::size_t row = 0; row < bins.size(); ++row) {
      residuals[row] += effect[row];
      sums[bins[row]] += shares[row] * residuals[row];
      weights[bins[row]] += shares[row];
    }
    for (std::size_t row = 0; row < bins.size(); ++row) {
      effect[row] = sums[bins[row]] / weights[bins[row]];
      residuals[row] -= effect[row];
    }
  }
  return effects;
}

/// Ridge regression for the change in the chosen rows' shares that brings their means to those of all the rows.
class Balance {
 public:
  Balance(std::span<const double> shares, std::span<const Row> chosen)
      : shares_(shares), chosen_(chosen), products_(chosen.size() * chosen.size()), pulls_(chosen.size()) {}

  void match(std::span<const double> values) {
    Numbers own;
    for (const Row row : chosen_) own.push_back(values[row]);
    const double own_mean = std::accumulate(own.begin(), own.end(), 0.0) / static_cast<double>(own.size());
    const double gap = mean_of(values, shares_) - own_mean;
    for (double& value : own) value -= own_mean;
    for (std::size_t i = 0; i < own.size(); ++i) {
      pulls_[i] += own[i] * gap;
      for (std::size_t j = 0; j < own.size(); ++j) products_[i * own.size() + j] += own[i] * own[j];
    }
  }

  /// `ridge` is the variance of what the matched values leave out, which uneven shares average less well.
  Numbers solve(double ridge) && {
    const double even = 1 / static_cast<double>(chosen_.size());
    for (std::size_t i = 0; i < chosen_.size(); ++i) products_[i * (chosen_.size() + 1)] += ridge;
    if (!solve_positive_definite(products_, pulls_)) std::ranges::fill(pulls_, 0);
    Numbers balanced;
    for (const double change : pulls_) balanced.push_back(std::max(even + change, 0.0));
    const double total = std::accumulate(balanced.begin(), balanced.end(), 0.0);
    for (double& share : balanced) share /= total;
    return balanced;
  }

 private:
  std::span<const double> shares_;
  std::span<const Row> chosen_;
  Numbers products_;
  Numbers pulls_;
};

}  // namespace

Numbers balanced_shares(std::span<const Trait> columns, std::span<const Trait> outputs, std::span<const double> shares,
                        std::span<const Row> chosen) {
  constexpr std::size_t most_chosen = 256;
  constexpr std::size_t most_effects = 2000;
  constexpr double ridge_for_an_output = 0.3;
  if (chosen.size() > most_chosen || columns.size() * outputs.size() > most_effects)
    return Numbers(chosen.size(), 1 / static_cast<double>(chosen.size()));
  std::vector<std::vector<Row>> binned(columns.size());
  std::ranges::transform(columns, binned.begin(), bins_of);
  Balance balance(shares, chosen);
  for (const Trait& output : outputs) {
    const Numbers scores = scores_of(output.values, shares);
    balance.match(scores);
    for (const Numbers& effect : effects_on(scores, binned, shares)) balance.match(effect);
  }
  return std::move(balance).solve(ridge_for_an_output * static_cast<double>(outputs.size()));
}

}  // namespace adanet
