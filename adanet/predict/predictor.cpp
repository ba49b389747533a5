#include "adanet/predict/predictor.h"

#include <algorithm>

#include "adanet/base/denormals.h"
#include "adanet/data/encode/encoder.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/model/outputs.h"
#include "adanet/system/machine.h"

namespace adanet {
namespace {

std::vector<NodeId> nodes_to_serve(const Model& model, bool adds_logits) {
  std::vector<NodeId> nodes = ServedOutputs(model).nodes;
  if (adds_logits) nodes.push_back(model.graph.network(ensemble_network).output(logits_output));
  return nodes;
}

/// About a million values, in whole blocks of the graph's.
std::size_t batch_rows(std::size_t values_in_row) { return 256 * std::clamp<std::size_t>(4096 / values_in_row, 1, 64); }

}  // namespace

Predictor::Predictor(const Model& model, const Options& options)
    : schema_(model.schema),
      decoder_(schema_, options.decision),
      extras_(extra_columns(model)),
      served_(model.graph, nodes_to_serve(model, options.adds_logits)) {}

std::size_t Predictor::width() const { return served_.graph.node(served_.output).shape.size(); }

Matrix Predictor::predict(ConstView features) const { return adanet::predict(served_.graph, served_.output, features); }

Notices Predictor::predict(const TableSource& source, const Input& input, const Receiver& receive) const {
  Encoder encoder(schema_);
  ReadingPlan plan = encoder.features_plan(input.format);
  plan.keeps_empty_rows = true;  // so that the output lines up with the input
  for (const std::string& name : input.kept_columns) {
    plan.columns[name] = Reading::text;
    plan.pixels.erase(name);
  }
  const std::unique_ptr<Batches> batches = source.open(plan);
  const std::size_t rows = batch_rows(input.kept_columns.size() + schema_.features.size() + width());
  Table batch = batches->next(rows);
  while (receive(batch, predict(encoder.features(batch)))) {
    batch = batches->next(rows);
    if (batch.rows() == 0) break;
  }
  Notices notices = batches->notices();
  std::ranges::move(encoder.warnings(), back_inserter(notices));
  return notices;
}

std::size_t threads_to_predict(std::size_t rows, std::optional<std::size_t> most) {
  // Starting a thread costs more than fewer rows do, and so does asking how many cores there are.
  constexpr std::size_t rows_for_a_thread = 256;
  if (rows < rows_for_a_thread) return 1;
  return std::min(1 + rows / rows_for_a_thread, most ? threads_that_fit(*most) : available_cores());
}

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
