#pragma once

#include <vector>

#include "ensemble/ensembler.h"

namespace adanet {

/// The head's mean loss as a function of a mixture. Its variables are the members' weights, then the bias if any.
class MixingLoss {
 public:
  struct Slope {
    double loss = 0;
    std::vector<double> gradient;
  };

  explicit MixingLoss(const MixingTask& task);

  /// How many rows of weight 1 would be as informative as these.
  double effective_rows() const { return effective_rows_; }

  Slope slope(const Mixture& mixture) const;
  /// Over the weights of the listed members and then the bias, row after row.
  std::vector<double> hessian(const Mixture& mixture, std::span<const std::size_t> members) const;

 private:
  const MixingTask& task_;
  std::size_t width_;
  /// The task's rows, in pieces small enough for the cache and for float32 sums.
  std::vector<RowRange> blocks_;
  std::size_t block_rows_;
  double total_weight_ = 0;
  double effective_rows_ = 0;
};

}  // namespace adanet
