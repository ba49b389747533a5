#include "heads/tasks/binary.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "adanet/graph/ops.h"
#include "adanet/kernels/cross_entropy.h"
#include "adanet/predict/decoder.h"
#include "heads/metrics/auc.h"
#include "heads/metrics/classes.h"

namespace adanet {
namespace {

class BinaryMetrics final : public Metric {
 public:
  void update(const Examples& batch) override {
    for (std::size_t row = 0; row < batch.rows(); ++row) {
      const float logit = batch.logits(row, 0);
      const std::size_t predicted = batch.decisions.empty() ? likeliest_class(std::array{0.F, logit})
                                                            : static_cast<std::size_t>(batch.decisions(row, 0));
      tally_.add(static_cast<std::size_t>(batch.labels(row, 0)), predicted, batch.weight(row));
      probabilities_ += batch.weight(row) / (1 + std::exp(-double{logit}));
    }
  }

  void merge(const Metric& other) override {
    const auto& theirs = dynamic_cast<const BinaryMetrics&>(other);
    tally_.merge(theirs.tally_);
    probabilities_ += theirs.probabilities_;
  }

  Scores result() const override {
    return {{"accuracy", tally_.accuracy(), Direction::higher},
            {"accuracy_baseline", std::max(tally_.share(0), tally_.share(1))},
            {"precision", tally_.precision(1), Direction::higher},
            {"recall", tally_.recall(1), Direction::higher},
            {"f1", tally_.f1(1), Direction::higher},
            {"label/mean", tally_.share(1)},
            {"prediction/mean", probabilities_ / tally_.total()}};
  }

 private:
  ClassTally tally_{2};
  double probabilities_ = 0;
};

}  // namespace

double BinaryHead::total_loss(const Examples& examples, const Derivatives& derivatives) const {
  return kernels::sigmoid_cross_entropy(
      {examples.logits, examples.labels.flat(), examples.weights, derivatives.gradient, derivatives.hessian});
}

std::vector<float> BinaryHead::constant_logits(ConstView labels, std::span<const float> weights) const {
  const std::vector<float> logs = log_class_shares(labels, weights, 2);
  return {logs[1] - logs[0]};
}

// Not 1 − p, which would round a small probability of the negative class to zero.
Value BinaryHead::predictions(Value logits) const { return sigmoid(concat({logits * -1.F, logits})); }

void BinaryHead::add_task_metrics(MetricSet& metrics) const {
  metrics.add(std::make_unique<BinaryMetrics>());
  metrics.add(std::make_unique<RankingMetrics>());
}

}  // namespace adanet
