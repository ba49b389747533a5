#include "subnetworks/networks/training.h"

#include <algorithm>

#include "adanet/graph/ops.h"
#include "adanet/options/declare.h"

namespace adanet {

void NetworkTraining::declare(OptionList& options) {
  options.add("batch_size", batch_size, "Rows in a step.").between(1, 1 << 20);
  options.add("optimizer", optimizer, "How gradients update the parameters.");
  options.add("standardize", standardize, "False feeds numeric columns and a regression target in as they are.");
  options.add("averaging", averaging, "Keep a moving average of the parameters, over this share of the steps so far.")
      .between(0, 1);
  stopping.declare(options);
}

Value NetworkTraining::logits(const BuildContext& context, Value output) const {
  return standardize ? output : context.head().logits_from_unscaled(output);
}

TrainOpSpec NetworkTraining::train_op(const TrainContext& context, std::size_t shard_rows) const {
  const Value loss = context.loss();
  return minimize(context, standardize ? loss : loss * static_cast<float>(context.head().loss_scale()), optimizer,
                  {.size = static_cast<std::size_t>(batch_size),
                   .stopping = stopping,
                   .averaging = averaging,
                   .shard_rows = shard_rows});
}

std::size_t NetworkTraining::step_rows(const Problem& problem) const {
  return std::min(static_cast<std::size_t>(batch_size), problem.data.rows());
}

}  // namespace adanet
