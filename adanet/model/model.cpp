#include "adanet/model/model.h"

#include "adanet/graph/execution/predict.h"

namespace adanet {

Matrix Model::logits(ConstView features) const {
  return predict(graph, graph.network(ensemble_network).output(logits_output), features);
}

Matrix Model::predictions(ConstView features) const {
  return predict(graph, graph.network(ensemble_network).output(predictions_output), features);
}

}  // namespace adanet
