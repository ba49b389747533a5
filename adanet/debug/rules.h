#pragma once

// The rules that the debug hook can apply, with their settings.

#include <array>
#include <cstdint>
#include <variant>

#pragma GCC visibility push(default)
namespace adanet {
class OptionList;
}  // namespace adanet

namespace adanet::debug {

enum class Action : std::uint8_t { warn, stop };
constexpr std::array<const char*, 2> names_of(Action /*any*/) { return {"warn", "stop"}; }

struct NonFinite {
  static constexpr const char* kind = "rule";
  static constexpr const char* type = "non_finite";
  static constexpr const char* help = "A tensor holds an infinity or a NaN.";

  Action action = Action::stop;
  std::int64_t every = 1;

  void declare(OptionList& options);
};

struct VanishingGradient {
  static constexpr const char* kind = "rule";
  static constexpr const char* type = "vanishing_gradient";
  static constexpr const char* help = "The gradient of a layer's weights has all but vanished.";

  Action action = Action::warn;
  std::int64_t every = 100;
  double threshold = 1e-7;

  void declare(OptionList& options);
};

struct DeadRelu {
  static constexpr const char* kind = "rule";
  static constexpr const char* type = "dead_relu";
  static constexpr const char* help = "Most of a layer's ReLUs are zero for every row of a step.";

  Action action = Action::warn;
  std::int64_t every = 100;
  double threshold = 0.8;

  void declare(OptionList& options);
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
};

struct Overfitting {
  static constexpr const char* kind = "rule";
  static constexpr const char* type = "overfitting";
  static constexpr const char* help = "The held-out loss rises while the training loss falls.";

  Action action = Action::warn;
  std::int64_t patience = 3;
  double margin = 0.1;

  void declare(OptionList& options);
};

using Rule = std::variant<NonFinite, VanishingGradient, DeadRelu, LossNotFalling, Overfitting>;

}  // namespace adanet::debug
#pragma GCC visibility pop
