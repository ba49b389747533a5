#pragma once

#include "adanet/optimizers/optimizer.h"
#include "subnetworks/builder.h"

#pragma GCC visibility push(default)
namespace adanet {

struct Minibatches {
  /// Rows in a step. Every step takes this many, from one shuffle of the training rows after another.
  std::size_t size = 128;
  Stopping stopping;
  /// Above 0, the model that is checked and kept is a moving average of the parameters, over about this share of the
  /// steps so far. It is as smooth at a high learning rate as the parameters themselves are only after annealing.
  double averaging = 0;
  /// A batch splits into up to 16 shards of at least this many rows, which run side by side. Costly rows want fewer.
  std::size_t shard_rows = 512;
  /// Whether dense layers may round their factors to bfloat16 in training steps, on a processor where that is faster.
  bool rounds_products = false;
};

/// A train op that lowers `loss` by gradient descent on the job's own parameters, and no others.
TrainOpSpec minimize(const TrainContext& context, Value loss, const Optimizer& optimizer,
                     const Minibatches& batches = {});

}  // namespace adanet
#pragma GCC visibility pop
