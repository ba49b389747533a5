#include "subnetworks/monotone/obedience.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/text/text.h"
#include "subnetworks/monotone/drift.h"
#include "subnetworks/monotone/restraints.h"

namespace adanet {
namespace {

bool may_fall(std::span<const Drift> drifts) { return std::ranges::any_of(drifts, &Drift::down); }

/// Gives the trainable parameters values that training might reach. Each has the other sign for the other `sign`.
void scatter_parameters(const Graph& graph, double sign) {
  Random random;
  for (const auto& [name, parameter] : graph.parameters()) {
    if (parameter.learning.trainable)
      std::ranges::generate(*parameter.values, [&] { return static_cast<float>(sign * random.normal()); });
  }
  Restraints(graph).enforce();
}

}  // namespace

bool has_monotone_columns(const Schema& schema) {
  return std::ranges::any_of(schema.features, [](const Feature& feature) { return feature.monotone.has_value(); });
}

void require_obedient(const Graph& graph, NodeId logits, const Schema& schema, const std::string& what) {
  if (!has_monotone_columns(schema) || !may_fall(drifts_of(graph, logits, schema))) return;
  // The columns are proved all at once, and one at a time only to name the culprit.
  for (std::size_t i = 0; i < schema.features.size(); ++i) {
    const Feature& feature = schema.features[i];
    if (!feature.monotone) continue;
    Drifts features(schema.features.size());
    features[i] = drift_of(feature);
    if (!may_fall(drifts_of(graph, logits, features))) continue;
    throw InputError(fmt::format("{} cannot obey data.monotone: its prediction may {} as {} rises", what,
                                 feature.monotone == Trend::increasing ? "fall" : "rise", in_quotes(feature.name)));
  }
}

void require_obedient_start(const Builder& builder, const Problem& problem, const FrozenEnsemble& previous) {
  if (!has_monotone_columns(problem.schema)) return;
  Graph graph("untrained/");
  BuildContext context({.problem = problem, .previous_ensemble = previous, .iteration = previous.members.size()},
                       graph);
  Value logits;
  try {
    logits = builder.build(context).logits;
  } catch (...) {
    return;  // It may need what only a job has. That job reports any fault, and its model is checked too.
  }
  if (!logits) return;
  for (const double sign : {1, -1}) {
    scatter_parameters(graph, sign);
    require_obedient(logits.graph(), logits.id(), problem.schema, builder.name());
  }
}

void require_obedient_head(const Problem& problem) {
  if (!has_monotone_columns(problem.schema)) return;
  Graph graph;
  const Value logits = graph.input(features_input, Shape::rows_of(problem.head->logits_dimension()));
  const NodeId predictions = problem.head->predictions(logits).id();
  const Drifts drifts = drifts_of(graph, predictions, Drifts(logits.width(), {.up = true}));
  for (std::size_t end = 0; const Target& target : problem.schema.targets) {
    const std::size_t first = end + (target.task == Task::binary ? 1 : 0);
    end += target.prediction_width();
    if (end <= drifts.size() && !may_fall(std::span(drifts).subspan(first, end - first))) continue;
    throw InputError(fmt::format("the head cannot obey data.monotone: its prediction of {} may fall as its logits rise",
                                 in_quotes(target.name)));
  }
}

}  // namespace adanet
