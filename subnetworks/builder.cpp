#include "subnetworks/builder.h"

#include <algorithm>

#include "adanet/base/shared_cache.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/graph/op.h"
#include "adanet/graph/ops.h"
#include "subnetworks/job/job_resources.h"
#include "subnetworks/job/names.h"
#include "subnetworks/members/frozen_graph.h"
#include "subnetworks/networks/inputs.h"

namespace adanet {
namespace {

class IfTraining final : public Op {
 public:
  std::string_view type() const override { return "if_training"; }
  bool acts_only_in_training() const override { return true; }
  bool differentiable(std::size_t input) const override { return input == 1; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(inputs.size() == 2 && inputs[0] == inputs[1], "both sides must have one shape");
    return inputs[0];
  }

  void forward(const Forward& pass) const override {
    std::ranges::copy(pass.inputs[pass.training == nullptr ? 0 : 1].flat(), pass.output.data);
  }

  void backward(const Backward& pass) const override {
    const View gradient = pass.input_gradients[1];
    if (!gradient.empty()) std::ranges::copy(pass.output_gradient.flat(), gradient.data);
  }
};

}  // namespace

Value BuildContext::features() const { return graph_.input(features_input, Shape::rows_of(schema().features.size())); }

Value BuildContext::dense_features() const { return network_inputs(*this, {.text_width = 0}); }

Value BuildContext::column_tokens(std::size_t width) const { return network_tokens(*this, width); }

Value BuildContext::labels() const {
  return graph_.input(labels_input, Shape::rows_of(problem().data.labels.columns()));
}

Value BuildContext::weights() const {
  return problem().data.weights.empty() ? Value() : graph_.input(weights_input, Shape::rows_of(1));
}

const std::vector<float>& BuildContext::constant_logits() const {
  return problem().cache->get<std::vector<float>>("constant logits of fold " + std::to_string(job_.fold), [&] {
    const Labels labels = gather_labels(problem().data, fold().training);
    return head().constant_logits(labels.values, labels.weights);
  });
}

Value BuildContext::if_training(Value training, Value predicting) const {
  return graph_.apply(std::make_shared<IfTraining>(), {predicting, training});
}

Value BuildContext::frozen_layer(const FrozenSubnetwork& member, const std::string& layer) const {
  const FoldModel& model = member.folds.at(job_.fold);
  std::optional<NodeId> id;
  if (layer == "logits") id = model.logits;
  if (layer == "last_layer") id = model.last_layer;
  if (const auto named = model.layers.find(layer); named != model.layers.end()) id = named->second;
  return id ? graph_.import(model.graph, *id) : Value();
}

Value BuildContext::previous_logits() const {
  const auto& [name, members, mixture] = previous_ensemble();
  std::vector<MemberValues> values(members.size());
  for (std::size_t j = 0; j < members.size(); ++j) {
    if (!mixture.weights[j].is_zero()) values[j] = import_fold(graph_, members[j]->folds.at(job_.fold));
  }
  // The constant predictor that stands in before the first iteration is no ensemble to build on.
  Mixture sum = members.empty() ? Mixture() : mixture;
  sum.tempering.reset();  // A correction joins the sum before that.
  return mix_values(values, sum, features(), logits_dimension());
}

Matrix BuildContext::compute(Value value, std::span<const Row> rows) const {
  require(&value.graph() == &graph_, "compute: the value is of another graph");
  return predict(graph_, value.id(), problem().data.features, rows);
}

std::int64_t BuildContext::step() const {
  const std::int64_t* counter = resources_of(job_).step;
  return counter == nullptr ? 0 : *counter;
}

SummarySink& BuildContext::summaries() const {
  static SummarySink nowhere;
  SummarySink* sink = resources_of(job_).summaries;
  return sink == nullptr ? nowhere : *sink;
}

std::filesystem::path BuildContext::assets() const {
  const auto& all_assets = resources_of(job_).assets;
  if (!all_assets) throw std::runtime_error("only the jobs of a search have a folder for assets");
  std::filesystem::path folder = all_assets() / job_path(job_.subnetwork, job_.fold);
  std::filesystem::create_directories(folder);
  return folder;
}

void BuildContext::warn(const std::string& message) const {
  if (const auto& show = resources_of(job_).warn) show(job_.subnetwork + ": " + message);
}

Value TrainContext::loss() const {
  const Value logits = subnetwork_.residual ? previous_logits() + subnetwork_.logits : subnetwork_.logits;
  const Value row_weights = weights();
  const Value loss = head().loss(logits, labels(), row_weights);
  if (!row_weights) return loss;
  // Weights count against each other, so their scale must not act as a learning rate.
  double total = 0;
  for (const Row row : fold().training) total += problem().data.weights[row];
  return loss * static_cast<float>(total > 0 ? static_cast<double>(fold().training.size()) / total : 1);
}

Matrix TrainContext::predict_heldout() const { return compute(subnetwork_.logits, fold().heldout); }

}  // namespace adanet
