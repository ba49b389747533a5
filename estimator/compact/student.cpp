#include "estimator/compact/student.h"

#include <algorithm>

#include "adanet/graph/copier.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/graph/ops.h"

namespace adanet::compaction {

Model Student::as_model(const Model& teacher) const {
  Model model;
  model.schema.features = teacher.schema.features;
  Graph& graph = model.graph;
  const Value features = graph.input(features_input, Shape::rows_of(teacher.schema.features.size()));
  const bool has_outside_rows = std::ranges::any_of(teacher.members, &MemberInfo::has_outside_rows);
  Value logits =
      parts.empty() ? for_each_row(adanet::constant(graph, {{constant.size()}}, constant), features) : Value();
  std::vector<Network> networks{{ensemble_network}};
  Setting::List described;
  for (const Part& part : parts) {
    const Value own = graph.import(part.model.graph, part.model.logits);
    logits = logits ? logits + own : own;
    networks.push_back({part.name, {{logits_output, own.id()}}});
    model.members.push_back({part.name, 1, part.complexity, 1, has_outside_rows});
    described.emplace_back(
        Setting::Map{{"name", part.name},
                     {"builder_name", part.name},
                     {"complexity", part.complexity},
                     {"steps", part.steps},
                     {"reason", described.empty() ? "taught by the ensemble" : "corrects the network"},
                     {"hparams", part.hparams}});
  }
  model.description.entry("members") = std::move(described);

  const Network& taught = teacher.graph.network(ensemble_network);
  Copier copier(teacher.graph, graph);
  copier.replace(taught.output(logits_output), logits);
  networks.front().outputs = {{logits_output, logits.id()},
                              {predictions_output, copier.copy(taught.output(predictions_output)).id()}};
  for (const Network& network : networks) graph.add_network(network);
  return model;
}

}  // namespace adanet::compaction
