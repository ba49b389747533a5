#pragma once

#include "subnetworks/builder.h"

namespace adanet {

/// A job's table with other columns, which a graph computes from the problem's.
struct OtherTable {
  /// Its fold has the job's held-out rows, in order.
  std::shared_ptr<const Problem> problem;
  /// In the job's graph.
  Value features;
  /// An attribute for the candidate's report.
  std::pair<std::string, Setting> description;
};

/// The builder's op on that table, in a graph of its own until it is frozen.
TrainOpSpec train_op_on(OtherTable table, const BuildContext& context, const Builder& builder);

}  // namespace adanet
