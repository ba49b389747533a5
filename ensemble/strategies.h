#pragma once

#include "ensemble/strategy.h"

namespace adanet {

/// A strategy that reads nothing of new members but their names.
class ByNames : public Strategy {
 public:
  bool goes_by_names() const final { return true; }
};

/// Each new subnetwork, added to the previous members.
class GrowStrategy final : public ByNames {
 public:
  std::vector<EnsembleCandidate> propose(const StrategyContext& context) const override;
};

/// Each new subnetwork alone.
class SoloStrategy final : public ByNames {
 public:
  std::vector<EnsembleCandidate> propose(const StrategyContext& context) const override;
};

/// All new subnetworks, added to the previous members.
class AllStrategy final : public ByNames {
 public:
  std::vector<EnsembleCandidate> propose(const StrategyContext& context) const override;
};

/// The previous members, and every subnetwork of this iteration and the 32 before it.
class LibraryStrategy final : public ByNames {
 public:
  std::vector<EnsembleCandidate> propose(const StrategyContext& context) const override;
  bool needs_library() const override { return true; }
};

}  // namespace adanet
