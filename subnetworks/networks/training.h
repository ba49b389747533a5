#pragma once

#include "subnetworks/minimize.h"
#include "subnetworks/networks/network_size.h"

namespace adanet {

/// How any of the built-in networks trains.
struct NetworkTraining {
  int batch_size = 128;
  Optimizer optimizer = Adam{};
  bool standardize = true;
  Stopping stopping;
  double averaging = 0;
  std::optional<bool> full_precision;

  void declare(OptionList& options);

  /// The logits of a network whose last layer gives `output`.
  Value logits(const BuildContext& context, Value output) const;
  TrainOpSpec train_op(const TrainContext& context, std::size_t shard_rows = Minibatches().shard_rows) const;
  /// For another loss than the context's.
  TrainOpSpec train_op(const TrainContext& context, Value loss,
                       std::size_t shard_rows = Minibatches().shard_rows) const;
  /// The most rows that a step takes.
  std::size_t step_rows(const Problem& problem) const;
  /// For a dense network of this size.
  double job_bytes(const Problem& problem, const NetworkSize& size) const;
};

}  // namespace adanet
