#pragma once

#include "subnetworks/derived/derived_features.h"

namespace adanet::derived {

/// A job's problem with derived features after the table's own. Only that job's fold may use it.
class WiderTable {
 public:
  WiderTable(const BuildContext& context, const Derivation& derivation);

  const Problem& problem() const { return problem_; }
  /// All its features for new rows, in the context's graph.
  Value features() const { return features_; }
  /// A line of text for each formula and each set.
  const Setting::List& descriptions() const { return descriptions_; }

 private:
  Problem problem_;
  Value features_;
  Setting::List descriptions_;
};

}  // namespace adanet::derived
