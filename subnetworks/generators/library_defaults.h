#pragma once

#include "subnetworks/generator.h"

namespace adanet {

/// For a generator that tries many candidates, of which the weights are to choose a few.
inline GeneratorDefaults library_defaults() {
  const Setting::Map mixing{
      {"lambda", 1e-5},          // so light that complexity only breaks ties
      {"use_bias", true},        // mends a level that all members share
      {"shrinkage", 15},         // steadies the weights when rows are few
      {"min_share", 0.035},      // a member with less adds size and nothing else
      {"most_bias_logits", 64},  // a bias for more is slow to fit
  };
  // Under `library`, a candidate that loses competes for weight again later.
  return {
      .strategy = with_type("library"), .ensembler = with_type("complexity_regularized", mixing), .ends_search = true};
}

}  // namespace adanet
