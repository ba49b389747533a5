#include "heads/head.h"

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/op.h"
#include "adanet/kernels/arithmetic.h"

namespace adanet {
namespace {

/// `average_loss` is over the rows' total weight, and `loss`, like the loss in training, over their number.
class LossMetric final : public Metric {
 public:
  explicit LossMetric(const Head& head) : head_(head) {}

  void update(const Examples& batch) override {
    total_ += head_.reported_loss(batch);
    rows_ += static_cast<double>(batch.rows());
    weight_ += batch.total_weight();
  }

  void merge(const Metric& other) override {
    const auto& theirs = dynamic_cast<const LossMetric&>(other);
    total_ += theirs.total_;
    rows_ += theirs.rows_;
    weight_ += theirs.weight_;
  }

  Scores result() const override {
    return {{"loss", total_ / rows_, Direction::lower}, {average_loss_metric, total_ / weight_, Direction::lower}};
  }

 private:
  const Head& head_;
  double total_ = 0;
  double rows_ = 0;
  double weight_ = 0;
};

/// Lets a graph differentiate through any head. It is never saved.
class HeadLoss final : public Op {
 public:
  explicit HeadLoss(const Head& head) : head_(head) {}

  std::string_view type() const override { return "head_loss"; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(inputs[0] == Shape::rows_of(head_.logits_dimension()), "the logits are not of the head's logits dimension");
    require(inputs[1].batched && inputs.back().batched, "expected labels and weights for each row");
    return {};
  }

  std::size_t scratch_width(std::span<const Shape> inputs) const override { return inputs[0].size(); }

  void forward(const Forward& pass) const override {
    Examples examples{.logits = pass.inputs[0], .labels = pass.inputs[1]};
    if (pass.inputs.size() > 2) examples.weights = pass.inputs[2].flat();
    const double total = head_.total_loss(examples, {.gradient = pass.scratch});
    pass.output(0, 0) = static_cast<float>(total / static_cast<double>(examples.rows()));
  }

  bool differentiable(std::size_t input) const override { return input == 0; }

  void backward(const Backward& pass) const override {
    const float factor = pass.output_gradient(0, 0) / static_cast<float>(pass.scratch.rows);
    kernels::scale(factor, pass.scratch.flat(), pass.input_gradients[0].flat());
  }

 private:
  const Head& head_;
};

}  // namespace

MetricSet Head::metrics() const {
  MetricSet all;
  all.add(std::make_unique<LossMetric>(*this));
  add_task_metrics(all);
  return all;
}

Scores Head::score(const Examples& examples) const {
  MetricSet all = metrics();
  all.update(examples);
  return all.result();
}

Matrix Head::predict(ConstView logits) const {
  Graph graph;
  const Value output = predictions(graph.input(features_input, Shape::rows_of(logits.columns)));
  return adanet::predict(graph, output.id(), logits);
}

double Head::mean_loss(const Examples& examples) const { return total_loss(examples, {}) / examples.total_weight(); }

Value Head::loss(Value logits, Value labels, Value weights) const {
  std::vector<Value> inputs{logits, labels};
  if (weights) inputs.push_back(weights);
  return logits.graph().apply(std::make_shared<HeadLoss>(*this), inputs);
}

}  // namespace adanet
