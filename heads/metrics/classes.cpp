#include "heads/metrics/classes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "adanet/base/error.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

double sum(const std::vector<double>& values) { return std::accumulate(values.begin(), values.end(), 0.0); }
double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

}  // namespace

std::vector<float> log_class_shares(ConstView labels, std::span<const float> weights, std::size_t classes) {
  std::vector<double> totals(classes);
  for (std::size_t row = 0; row < labels.rows; ++row) {
    totals[static_cast<std::size_t>(labels(row, 0))] += weights.empty() ? 1 : weights[row];
  }
  const double total = sum(totals);
  const double half_a_row = 0.5 / static_cast<double>(labels.rows + 1);
  std::vector<float> logs(classes);
  std::ranges::transform(totals, logs.begin(), [&](double weight) {
    return static_cast<float>(std::log(weight > 0 ? weight / total : half_a_row));
  });
  return logs;
}

std::size_t ClassFinder::operator()(const std::string& name) const {
  if (const std::optional<std::size_t> found = index_.find(name)) return *found;
  throw InputError(fmt::format("{}: the target {} has no class {}; {}", key_, in_quotes(target_.name), in_quotes(name),
                               suggest(name, target_.classes)));
}

void ClassTally::add(std::size_t actual, std::size_t predicted, double weight) {
  actual_[actual] += weight;
  predicted_[predicted] += weight;
  if (actual == predicted) correct_[actual] += weight;
}

void ClassTally::merge(const ClassTally& other) {
  for (std::size_t label = 0; label < actual_.size(); ++label) {
    actual_[label] += other.actual_.at(label);
    predicted_[label] += other.predicted_.at(label);
    correct_[label] += other.correct_.at(label);
  }
}

double ClassTally::total() const { return sum(actual_); }
double ClassTally::accuracy() const { return sum(correct_) / total(); }
double ClassTally::precision(std::size_t label) const { return ratio(correct_[label], predicted_[label]); }
double ClassTally::recall(std::size_t label) const { return ratio(correct_[label], actual_[label]); }
double ClassTally::f1(std::size_t label) const {
  return ratio(2 * correct_[label], actual_[label] + predicted_[label]);
}

double ClassTally::balanced_accuracy() const {
  double recalls = 0;
  double classes = 0;
  for (std::size_t label = 0; label < actual_.size(); ++label) {
    recalls += recall(label);
    classes += actual_[label] > 0 ? 1 : 0;
  }
  return recalls / classes;
}

double ClassTally::macro_f1() const {
  double scores = 0;
  double classes = 0;
  for (std::size_t label = 0; label < actual_.size(); ++label) {
    scores += f1(label);
    classes += actual_[label] + predicted_[label] > 0 ? 1 : 0;
  }
  return scores / classes;
}

double ClassTally::correlation() const {
  // Sums over pairs of different classes, so that one class alone gives exactly zero.
  const auto variance = [](const std::vector<double>& totals) {
    const double all = sum(totals);
    return std::transform_reduce(totals.begin(), totals.end(), 0.0, std::plus(),
                                 [&](double each) { return each * (all - each); });
  };
  const double by_chance = std::inner_product(actual_.begin(), actual_.end(), predicted_.begin(), 0.0);
  return ratio(sum(correct_) * total() - by_chance, std::sqrt(variance(actual_) * variance(predicted_)));
}

}  // namespace adanet
