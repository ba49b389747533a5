#include "heads/metric.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "adanet/base/error.h"
#include "adanet/text/text.h"

namespace adanet {

double Examples::total_weight() const {
  return weights.empty() ? static_cast<double>(rows()) : std::accumulate(weights.begin(), weights.end(), 0.0);
}

Examples Examples::slice(std::size_t first, std::size_t count) const {
  return {logits.slice(first, count),
          labels.slice(first, count),
          weights.empty() ? weights : weights.subspan(first, count),
          features.slice(first, count),
          predictions.slice(first, count),
          decisions.slice(first, count)};
}

const Score& find_score(const Scores& scores, std::string_view name) {
  std::vector<std::string> names;
  for (const Score& score : scores) {
    if (score.name == name) return score;
    names.push_back(score.name);
  }
  throw InputError(fmt::format("this task has no metric {}; {}", in_quotes(name), suggest(name, names)));
}

void MetricSet::update(const Examples& batch) {
  for (const auto& metric : metrics_) metric->update(batch);
}

void MetricSet::merge(const Metric& other) {
  const auto& theirs = dynamic_cast<const MetricSet&>(other).metrics_;
  for (std::size_t i = 0; i < metrics_.size(); ++i) metrics_[i]->merge(*theirs.at(i));
}

Scores MetricSet::result() const {
  Scores all;
  for (const auto& metric : metrics_) {
    for (const Score& score : metric->result()) {
      const auto earlier = std::ranges::find(all, score.name, &Score::name);
      if (earlier == all.end()) {
        all.push_back(score);
      } else {
        *earlier = score;
      }
    }
  }
  return all;
}

}  // namespace adanet
