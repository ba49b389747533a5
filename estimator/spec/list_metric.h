#pragma once

#include <algorithm>

#include "adanet/registry/registry.h"
#include "heads/metric_function.h"

namespace adanet {

/// Whether this entry of `metrics` is a host's function of that name, whose type is such as python:cost.
inline bool is_hosted_as(const Setting& metric, const std::string& name) {
  return (metric.is_map() ? metric["type"] : metric).to_string().ends_with(':' + name);
}

/// Adds the type that a score is named after, if there is one and it is not listed. It goes first, so that a score of
/// the same name from one of the user's own stands.
inline void list_metric(const std::string& score, const Registry& registry,
                        std::vector<Choice<MetricFunction>>& metrics) {
  const std::string type =
      registry.find(MetricFunction::kind, score) != nullptr ? score : score.substr(0, score.find('/'));
  const auto is_of_type = [&](const Choice<MetricFunction>& choice) {
    return choice.setting["type"] == Setting(type) || is_hosted_as(choice.setting, type);
  };
  if (registry.find(MetricFunction::kind, type) != nullptr && std::ranges::none_of(metrics, is_of_type))
    metrics.insert(metrics.begin(), {with_type(type)});
}

}  // namespace adanet
