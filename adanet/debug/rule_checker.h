#pragma once

#include <limits>
#include <optional>
#include <string>

#include "adanet/debug/moment.h"
#include "adanet/debug/rules.h"

namespace adanet {
class Archive;
}  // namespace adanet

namespace adanet::debug {

/// What a rule remembers of one job.
struct RuleMemory {
  bool tripped = false;
  /// Of the training losses since the rule was last checked.
  double loss_sum = 0;
  std::int64_t loss_count = 0;
  double best_loss = std::numeric_limits<double>::infinity();
  double training_loss_at_best = 0;
  /// Bad signs in a row.
  std::int64_t strikes = 0;

  void archive(Archive& state);
};

/// What is wrong, beginning with the tensor's name. Unset if nothing is.
using Finding = std::optional<std::string>;

Finding check(const NonFinite& rule, const Moment& moment, RuleMemory& memory);
Finding check(const VanishingGradient& rule, const Moment& moment, RuleMemory& memory);
Finding check(const DeadRelu& rule, const Moment& moment, RuleMemory& memory);
Finding check(const LossNotFalling& rule, const Moment& moment, RuleMemory& memory);
Finding check(const Overfitting& rule, const Moment& moment, RuleMemory& memory);

}  // namespace adanet::debug
