#pragma once

#include <span>

#include "subnetworks/frozen.h"

#pragma GCC visibility push(default)
namespace adanet {

/// Members that might form the next ensemble, before they have weights.
struct EnsembleCandidate {
  std::string name;
  /// Oldest first.
  std::vector<Member> members;
  /// Members that end at weight zero were only on offer, and are struck from the list.
  bool weights_choose_members = false;
};

struct StrategyContext {
  std::span<const Member> new_members;
  std::span<const Member> previous_members;
  /// Every candidate of earlier iterations, chosen or not. Empty unless a strategy `needs_library`.
  std::span<const Member> library;
};

/// Decides which subnetworks to try together.
class Strategy {
 public:
  static constexpr const char* kind = "strategy";
  virtual ~Strategy() = default;

  virtual std::vector<EnsembleCandidate> propose(const StrategyContext& context) const = 0;
  /// Whether to keep candidates that lost.
  virtual bool needs_library() const { return false; }

  /// Whether `propose` reads nothing of new members but their names. It can then be asked before they are trained, so
  /// a replay trains only what it needs, and a candidate that fails keeps its place on the leaderboard.
  virtual bool goes_by_names() const { return false; }
};

}  // namespace adanet
#pragma GCC visibility pop
