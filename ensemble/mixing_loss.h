#pragma once

#include <span>
#include <vector>
#include "ensemble/ensembler.h"

namespace adanet {

/// Some adjoining logits, as a weighted sum of terms. With scalar weights and one head that is all the logits, and the
/// terms are the members' outputs.
struct MixingBlock {
  std::size_t first_logit = 0;
  std::size_t logits = 0;
  /// Each has the block's columns, for all scored rows.
  std::vector<ConstView> terms;
  /// All logits as they stand, of which those outside the block are held fixed. Empty if the block has them all.
  ConstView surroundings;
};

struct Coefficients {
  /// One for each term.
  std::vector<double> weights;
  /// One for each logit of the block, or empty.
  std::vector<double> bias;
};

/// The block's logits for the scored rows from `first_row` on.
void mix(const MixingBlock& block, const Coefficients& coefficients, std::size_t first_row, View logits);

/// The head's mean loss as a function of a block's coefficients: the weights, then the bias if any.
class MixingLoss {
 public:
  struct Slope {
    double loss = 0;
    std::vector<double> gradient;
  };

  MixingLoss(const MixingTask& task, const MixingBlock& block);

  /// How many rows of weight 1 would be as informative as these.
  double effective_rows() const { return effective_rows_; }

  Slope slope(const Coefficients& coefficients) const;

  /// Over the weights of the listed terms and then the bias, row after row.
  std::vector<double> hessian(const Coefficients& coefficients, std::span<const std::size_t> terms) const;

 private:
  /// The summed loss of some rows. The derivatives have the block's columns.
  double evaluate(const Coefficients& coefficients, RowRange rows, View mixed, const Derivatives& derivatives) const;

  const MixingTask& task_;
  const MixingBlock& block_;
  std::size_t width_;
  /// The task's rows, in pieces small enough for the cache and for float32 sums.
  std::vector<RowRange> pieces_;
  /// Of the largest piece.
  std::size_t piece_rows_ = 0;
  double total_weight_ = 0;
  double effective_rows_ = 0;
};

}  // namespace adanet
