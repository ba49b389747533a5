#include "heads/tasks/multiclass.h"

#include "adanet/graph/ops.h"
#include "adanet/kernels/cross_entropy.h"
#include "adanet/predict/decoder.h"
#include "heads/metrics/classes.h"

namespace adanet {
namespace {

class MulticlassMetrics final : public Metric {
 public:
  explicit MulticlassMetrics(std::size_t classes) : tally_(classes) {}

  void update(const Examples& batch) override {
    for (std::size_t row = 0; row < batch.rows(); ++row) {
      const std::size_t predicted = batch.decisions.empty() ? likeliest_class(batch.logits.row(row))
                                                            : static_cast<std::size_t>(batch.decisions(row, 0));
      tally_.add(static_cast<std::size_t>(batch.labels(row, 0)), predicted, batch.weight(row));
    }
  }

  void merge(const Metric& other) override { tally_.merge(dynamic_cast<const MulticlassMetrics&>(other).tally_); }

  Scores result() const override {
    return {{"accuracy", tally_.accuracy(), Direction::higher},
            {"balanced_accuracy", tally_.balanced_accuracy(), Direction::higher},
            {"f1_macro", tally_.macro_f1(), Direction::higher}};
  }

 private:
  ClassTally tally_;
};

}  // namespace

double MulticlassHead::total_loss(const Examples& examples, const Derivatives& derivatives) const {
  return kernels::softmax_cross_entropy(
      {examples.logits, examples.labels.flat(), examples.weights, derivatives.gradient, derivatives.hessian},
      derivatives.coupling);
}

std::vector<float> MulticlassHead::constant_logits(ConstView labels, std::span<const float> weights) const {
  return log_class_shares(labels, weights, classes_);
}

Matrix MulticlassHead::outcomes(ConstView labels) const {
  Matrix indicators(labels.rows, classes_);
  for (std::size_t row = 0; row < labels.rows; ++row) indicators(row, static_cast<std::size_t>(labels(row, 0))) = 1;
  return indicators;
}

Value MulticlassHead::predictions(Value logits) const { return softmax(logits); }

void MulticlassHead::add_task_metrics(MetricSet& metrics) const {
  metrics.add(std::make_unique<MulticlassMetrics>(classes_));
}

}  // namespace adanet
