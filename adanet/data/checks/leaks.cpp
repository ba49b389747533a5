// Rows are put in the order of one feature. If it gives the target away, neighbours then have nearly the same label.

#include "adanet/data/checks/leaks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "adanet/base/random.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

constexpr std::size_t most_rows = 2000;
constexpr std::size_t most_warnings = 5;

/// A target on the sampled rows. Numbers become ranks, so that a few large ones cannot decide.
class Probe {
 public:
  Probe(const Target& target, std::vector<float> labels)
      : is_number_(target.classes.empty()), labels_(std::move(labels)) {
    std::vector<float> sorted = labels_;
    std::ranges::sort(sorted);
    for (float& label : labels_) label = static_cast<float>(std::ranges::lower_bound(sorted, label) - sorted.begin());
    const std::vector<Row> shuffled = row_range(0, labels_.size());
    by_chance_ = disagreement(shuffled);
  }

  bool is_given_away(std::span<const Row> order) const {
    constexpr double least_evidence = 20;
    return by_chance_ >= least_evidence && disagreement(order) <= (is_number_ ? 0.005 : 0.05) * by_chance_;
  }

 private:
  double disagreement(std::span<const Row> order) const {
    double sum = 0;
    for (std::size_t i = 1; i < order.size(); ++i) {
      const double step = labels_[order[i]] - labels_[order[i - 1]];
      sum += is_number_ ? step * step : (step != 0 ? 1 : 0);
    }
    return sum;
  }

  bool is_number_;
  std::vector<float> labels_;
  double by_chance_ = 0;
};

std::vector<float> column_at(ConstView matrix, std::size_t column, std::span<const Row> rows) {
  std::vector<float> values(rows.size());
  std::ranges::transform(rows, values.begin(), [&](Row row) {
    return std::isnan(matrix(row, column)) ? std::numeric_limits<float>::infinity() : matrix(row, column);
  });
  return values;
}

}  // namespace

Notices find_leaks(const Schema& schema, const Dataset& data) {
  Notices notices;
  if (schema.image || data.rows() < 50) return notices;
  // Shuffled, so that rows which tie on a feature are not neighbours by the file's own order.
  std::vector<Row> rows = row_range(0, data.rows());
  Random().shuffle(std::span(rows));
  rows.resize(std::min(rows.size(), std::clamp<std::size_t>(1'000'000 / schema.features.size(), 200, most_rows)));

  std::vector<Probe> probes;
  for (const Target& target : schema.targets) probes.emplace_back(target, column_at(data.labels, probes.size(), rows));
  std::vector<Row> order(rows.size());
  const std::string* warned = nullptr;
  for (std::size_t i = 0; i < schema.features.size() && notices.size() < most_warnings; ++i) {
    const std::string& name = schema.features[i].name;
    if (warned != nullptr && *warned == name) continue;
    const std::vector<float> values = column_at(data.features, i, rows);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](Row row) { return values[row]; });
    const auto leaked = std::ranges::find_if(probes, [&](const Probe& probe) { return probe.is_given_away(order); });
    if (leaked == probes.end()) continue;
    warned = &name;
    notices.push_back(fmt::format(
        "column {} alone predicts {} almost perfectly; if it will not be known when "
        "predicting, list it in data.ignore",
        in_quotes(name), in_quotes(schema.targets[static_cast<std::size_t>(leaked - probes.begin())].name)));
  }
  return notices;
}

}  // namespace adanet
