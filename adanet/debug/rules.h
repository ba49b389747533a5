#pragma once

#include <limits>
#include <optional>
#include <variant>

#include "adanet/debug/tensor.h"

namespace adanet {
class Archive;
class OptionList;
}  // namespace adanet

namespace adanet::debug {

enum class Action : std::uint8_t { warn, stop };
constexpr std::array<const char*, 2> names_of(Action /*any*/) { return {"warn", "stop"}; }

/// What a rule remembers of one job.
struct RuleMemory {
  bool tripped = false;
  /// Of the training losses since the rule last judged.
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

struct NonFinite {
  static constexpr const char* kind = "rule";
  static constexpr const char* type = "non_finite";
  static constexpr const char* help = "A tensor holds an infinity or a NaN.";

  Action action = Action::stop;
  std::int64_t every = 1;

  void declare(OptionList& options);
  Finding judge(const Moment& moment, RuleMemory& memory) const;
};

struct VanishingGradient {
  static constexpr const char* kind = "rule";
  static constexpr const char* type = "vanishing_gradient";
  static constexpr const char* help = "The gradient of a layer's weights has all but vanished.";

  Action action = Action::warn;
  std::int64_t every = 100;
  double threshold = 1e-7;

  void declare(OptionList& options);
  Finding judge(const Moment& moment, RuleMemory& memory) const;
};

struct DeadRelu {
  static constexpr const char* kind = "rule";
  static constexpr const char* type = "dead_relu";
  static constexpr const char* help = "Most of a layer's ReLUs are zero for every row of a step.";

  Action action = Action::warn;
  std::int64_t every = 100;
  double threshold = 0.8;

  void declare(OptionList& options);
  Finding judge(const Moment& moment, RuleMemory& memory) const;
};

struct LossNotFalling {
  static constexpr const char* kind = "rule";
  static constexpr const char* type = "loss_not_falling";
  static constexpr const char* help = "The training loss has stopped falling.";

  Action action = Action::warn;
  std::int64_t window = 100;
  std::int64_t patience = 3;
  double min_gain = 0.001;

  void declare(OptionList& options);
  Finding judge(const Moment& moment, RuleMemory& memory) const;
};

struct Overfitting {
  static constexpr const char* kind = "rule";
  static constexpr const char* type = "overfitting";
  static constexpr const char* help = "The held-out loss rises while the training loss falls.";

  Action action = Action::warn;
  std::int64_t patience = 3;
  double margin = 0.1;

  void declare(OptionList& options);
  Finding judge(const Moment& moment, RuleMemory& memory) const;
};

using Rule = std::variant<NonFinite, VanishingGradient, DeadRelu, LossNotFalling, Overfitting>;

}  // namespace adanet::debug
