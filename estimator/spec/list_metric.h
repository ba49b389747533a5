#pragma once

#include <algorithm>

#include "adanet/registry/registry.h"
#include "heads/metric_function.h"

namespace adanet {

/// Adds the type that a score is named after, if there is one and it is not listed. It goes first, so that a score of
/// the same name from one of the user's own stands.
inline void list_metric(const std::string& score, const Registry& registry,
                        std::vector<Choice<MetricFunction>>& metrics) {
  const std::string type =
      registry.find(MetricFunction::kind, score) != nullptr ? score : score.substr(0, score.find('/'));
  // A host's function has a type such as python:cost.
  const auto is_of_type = [&](const Choice<MetricFunction>& choice) {
    const std::string listed = choice.setting["type"].to_string();
    return listed == type || listed.ends_with(':' + type);
  };
  if (registry.find(MetricFunction::kind, type) != nullptr && std::ranges::none_of(metrics, is_of_type))
    metrics.insert(metrics.begin(), {with_type(type)});
}

}  // namespace adanet
