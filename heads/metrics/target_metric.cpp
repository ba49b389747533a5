#include "heads/metrics/target_metric.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "adanet/base/error.h"
#include "heads/metrics/columns.h"

namespace adanet {
namespace {

/// Puts the mean of the targets' scores before them.
class WithMean final : public Metric {
 public:
  explicit WithMean(std::unique_ptr<Metric> each) : each_(std::move(each)) {}

  void update(const Examples& batch) override { each_->update(batch); }
  void merge(const Metric& other) override { each_->merge(*dynamic_cast<const WithMean&>(other).each_); }

  Scores result() const override {
    Scores scores = each_->result();
    const Score& first = scores.front();
    Score mean{.name = first.name.substr(0, first.name.find('/')), .better = first.better};
    for (const Score& score : scores) mean.value += score.value / static_cast<double>(scores.size());
    scores.insert(scores.begin(), mean);
    return scores;
  }

 private:
  std::unique_ptr<Metric> each_;
};

}  // namespace

bool TargetMetric::suits(const Target& target) const {
  if (suits_ == Suits::two_classes) return target.classes.size() == 2;
  return target.classes.empty() == (suits_ == Suits::numbers);
}

std::unique_ptr<Metric> TargetMetric::start(const Schema& schema) const {
  auto metrics = std::make_unique<MetricSet>();
  bool suited = false;
  // If it is meant for none, each says why.
  const bool picks =
      std::ranges::any_of(schema.targets, [&](const Target& each) { return suits(each) && is_meant_for(each); });
  ColumnRange predictions;
  for (std::size_t k = 0; k < schema.targets.size(); ++k) {
    const Target& target = schema.targets[k];
    predictions = {predictions.end(), target.prediction_width()};
    if (!suits(target) || (picks && !is_meant_for(target))) continue;
    if (schema.targets.size() == 1) return start_one(target);
    metrics->add(
        on_columns(start_one(target), {.labels = {k, 1}, .predictions = predictions}, '/' + schema.output_name(k)));
    suited = true;
  }
  if (!suited) {
    constexpr std::array needs{"classes", "two classes; for more, use f1_macro, balanced_accuracy or mcc", "numbers"};
    throw InputError(
        fmt::format("metrics: {} needs a target of {}", name_, needs.at(static_cast<std::size_t>(suits_))));
  }
  if (!has_mean()) return metrics;
  return std::make_unique<WithMean>(std::move(metrics));
}

}  // namespace adanet
