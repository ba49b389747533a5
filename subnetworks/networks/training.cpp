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
  options.add("full_precision", full_precision,
              "True trains in float32 throughout. Otherwise dense layers multiply in bfloat16 on a processor where "
              "that is faster. Predicting is always in float32.");
  stopping.declare(options);
}

Value NetworkTraining::logits(const BuildContext& context, Value output) const {
  return standardize ? output : context.head().logits_from_unscaled(output);
}

TrainOpSpec NetworkTraining::train_op(const TrainContext& context, std::size_t shard_rows) const {
  return train_op(context, context.loss(), shard_rows);
}

TrainOpSpec NetworkTraining::train_op(const TrainContext& context, Value loss, std::size_t shard_rows) const {
  return minimize(context, standardize ? loss : loss * static_cast<float>(context.head().loss_scale()), optimizer,
                  {.size = static_cast<std::size_t>(batch_size),
                   .stopping = stopping,
                   .averaging = averaging,
                   .shard_rows = shard_rows,
                   .rounds_products = standardize && !full_precision.value_or(false)});
}

std::size_t NetworkTraining::step_rows(const Problem& problem) const {
  return std::min(static_cast<std::size_t>(batch_size), problem.data.rows());
}

double NetworkTraining::job_bytes(const Problem& problem, const NetworkSize& size) const {
  const std::size_t rows = step_rows(problem);
  // A parameter has a gradient in each shard, two moments, an average, a saved copy and a value in every fold. A unit
  // has up to eight buffers.
  const auto copies = static_cast<double>(5 + problem.splits.folds.size() + std::min<std::size_t>(rows / 512, 16));
  return (copies * size.parameters + 8 * static_cast<double>(rows) * size.units +
          static_cast<double>(problem.splits.job_rows())) *
         sizeof(float);
}

}  // namespace adanet
