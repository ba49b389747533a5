#pragma once

#include "adanet/graph/execution/predict.h"
#include "adanet/model/model.h"

namespace adanet::testing {

/// What the model's graph gives as it is stored, with no rewriting for serving.
inline Matrix graph_predictions(const Model& model, ConstView features) {
  return predict(model.graph, model.graph.network(ensemble_network).output(predictions_output), features);
}

}  // namespace adanet::testing
