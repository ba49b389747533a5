#include "adanet/predict/predictor.h"

#include <algorithm>

#include "adanet/base/denormals.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/model/outputs.h"

namespace adanet {
namespace {

std::vector<NodeId> nodes_to_serve(const Model& model, bool adds_logits) {
  std::vector<NodeId> nodes = ServedOutputs(model).nodes;
  if (adds_logits) nodes.push_back(model.graph.network(ensemble_network).output(logits_output));
  return nodes;
}

}  // namespace

Predictor::Predictor(const Model& model, const Options& options)
    : schema_(model.schema),
      decoder_(schema_),
      extras_(extra_columns(model)),
      served_(model.graph, nodes_to_serve(model, options.adds_logits)) {}

std::size_t Predictor::width() const { return served_.graph.node(served_.output).shape.size(); }

Matrix Predictor::predict(ConstView features) const { return adanet::predict(served_.graph, served_.output, features); }

Predictor::Session::Session(const Predictor& predictor)
    : predictor_(predictor),
      features_(block_rows(predictor.served_.graph, predictor.served_.output), predictor.schema_.features.size()),
      executor_(Executor::for_prediction(predictor.served_.graph, {&predictor.served_.output, 1}, features_.rows())),
      input_(executor_.find_input(features_input)) {}

ConstView Predictor::Session::outputs(std::size_t rows) {
  if (input_) executor_.bind(*input_, features_.view().slice(0, rows));
  const FlushDenormals flush;
  executor_.forward(rows);
  return executor_.value(predictor_.served_.output);
}

void Predictor::Session::predict(std::size_t rows, std::span<double> values) {
  const ConstView block = outputs(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    predictor_.decoder_.decode(block.row(row), values.subspan(row * block.columns, block.columns));
  }
}

}  // namespace adanet
