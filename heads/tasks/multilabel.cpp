#include "heads/tasks/multilabel.h"

#include <algorithm>
#include <array>

#include "adanet/data/limits.h"
#include "adanet/graph/ops.h"
#include "adanet/kernels/cross_entropy.h"
#include "heads/metrics/auc.h"
#include "heads/metrics/columns.h"
#include "heads/tasks/binary.h"

namespace adanet {

static_assert(most_targets <= block_values, "a block must hold a whole row");

// Each pair of a row and a label is one binary example, with a share of the row's weight.
double MultilabelHead::total_loss(const Examples& examples, const Derivatives& derivatives) const {
  const auto as_one_column = []<class T>(BasicView<T> view) { return BasicView<T>{view.data, view.size(), 1}; };
  const auto share = static_cast<float>(loss_multiple());
  std::array<float, block_values> weights;  // written before it is read
  const std::size_t block = block_values / labels_;
  double total = 0;
  for (std::size_t first = 0; first < examples.rows(); first += block) {
    const Examples part = examples.slice(first, std::min(block, examples.rows() - first));
    const Derivatives slopes = derivatives.slice(first, part.rows());
    for (std::size_t row = 0; row < part.rows(); ++row) {
      std::fill_n(weights.data() + row * labels_, labels_, part.weight(row) * share);
    }
    total += kernels::sigmoid_cross_entropy({as_one_column(part.logits), part.labels.flat(),
                                             std::span(weights).first(part.logits.size()),
                                             as_one_column(slopes.gradient), as_one_column(slopes.hessian)});
  }
  return total;
}

std::vector<float> MultilabelHead::constant_logits(ConstView labels, std::span<const float> weights) const {
  std::vector<float> logits(labels_);
  for (std::size_t k = 0; k < labels_; ++k) {
    logits[k] = BinaryHead().constant_logits(columns_of(labels, {k, 1}), weights).front();
  }
  return logits;
}

Value MultilabelHead::predictions(Value logits) const {
  std::vector<std::int32_t> by_label;
  for (std::size_t k = 0; k < 2 * labels_; ++k) by_label.push_back(static_cast<std::int32_t>(k / 2 + k % 2 * labels_));
  return select_columns(BinaryHead().predictions(logits), std::move(by_label));
}

void MultilabelHead::add_task_metrics(MetricSet& metrics) const { metrics.add(std::make_unique<RankingMetrics>()); }

}  // namespace adanet
