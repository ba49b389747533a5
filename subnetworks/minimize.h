#pragma once

#include "adanet/optimizers/optimizer.h"
#include "subnetworks/builder.h"

namespace adanet {

struct Minibatches {
  /// Rows in a step. Every step takes this many, from one shuffle of the training rows after another.
  std::size_t size = 128;
  Stopping stopping;
};

/// A train op that lowers `loss` by gradient descent on the job's own parameters, and no others.
TrainOpSpec minimize(const TrainContext& context, Value loss, const Optimizer& optimizer,
                     const Minibatches& batches = {});

}  // namespace adanet
