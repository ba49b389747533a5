#pragma once

#include <functional>

#include "adanet/base/clock.h"
#include "subnetworks/frozen.h"
#include "subnetworks/problem.h"

namespace adanet::reporting {

/// An ensemble as each fold trained it, for predicting the rows that the fold held out. Both must outlive it.
class FoldEnsembles {
 public:
  FoldEnsembles(const Problem& problem, const FrozenEnsemble& ensemble);

  struct Batch {
    std::span<const Row> rows;
    /// For each of those, another of the fold's.
    std::span<const Row> others;
    /// From features to logits. Any number of threads may call it.
    std::function<Matrix(ConstView)> predict;
  };

  /// Hands out batches until about `most_rows` have gone, always in the same random order. The folds take turns, so
  /// that a sample speaks for all of them. Throws OutOfTime once the deadline has passed.
  void for_each_batch(std::size_t batch_rows, std::size_t most_rows, Deadline deadline,
                      const std::function<void(const Batch&)>& use);

 private:
  struct OneFold {
    /// Shuffled, and with the first again at the end.
    std::vector<Row> rows;
    Graph graph;
    NodeId logits = 0;
  };

  const OneFold& of_fold(std::size_t fold);

  const Problem& problem_;
  const FrozenEnsemble& ensemble_;
  /// Each is made when it is first needed.
  std::vector<std::unique_ptr<OneFold>> folds_;
};

}  // namespace adanet::reporting
