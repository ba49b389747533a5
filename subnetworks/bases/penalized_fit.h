#pragma once

#include <vector>

#include "subnetworks/builder.h"

namespace adanet {

/// Adjoining columns of a basis, whose weights have one Gaussian prior.
struct BasisTerm {
  std::size_t width = 1;
  /// Terms of one kind lean towards a common prior.
  enum class Kind : std::uint8_t { slope, flag, levels, curve, text, bias } kind = Kind::slope;
};

/// Logits that are linear in the basis, and in the TF-IDF of any free text.
Value linear_in(Value basis, const BuildContext& context);

/// Fits the weights of `linear_in` by Newton's method, under priors whose widths maximise the evidence (MacKay, 1992).
/// No held-out row is needed to tune them. `pooling` is how many well-determined weights it takes for a term to have a
/// prior of its own.
std::unique_ptr<TrainOp> penalized_fit(const TrainContext& context, Value basis, std::vector<BasisTerm> terms,
                                       double pooling);

/// About how many bytes that takes.
double penalized_fit_bytes(const Problem& problem, double basis_width);

}  // namespace adanet
