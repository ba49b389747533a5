#include "subnetworks/builder.h"

#include "adanet/graph/predict.h"
#include "subnetworks/networks/inputs.h"

namespace adanet {

Value BuildContext::features() const { return graph_.input(features_input, Shape::rows_of(schema().features.size())); }

Value BuildContext::dense_features() const { return network_inputs(*this, {}); }

Value BuildContext::labels() const {
  return graph_.input(labels_input, Shape::rows_of(problem().data.labels.columns()));
}

const std::vector<float>& BuildContext::constant_logits() const {
  return problem().cache->get<std::vector<float>>("constant logits of fold " + std::to_string(job_.fold), [&] {
    const Labels labels = gather_labels(problem().data, fold().training);
    return head().constant_logits(labels.values, labels.weights);
  });
}

Value TrainContext::loss() const {
  const Value weights = problem().data.weights.empty() ? Value() : graph().input(weights_input, Shape::rows_of(1));
  return head().loss(subnetwork_.logits, labels(), weights);
}

Matrix TrainContext::predict_heldout() const {
  return predict(graph(), subnetwork_.logits.id(), problem().data.features, fold().heldout);
}

}  // namespace adanet
