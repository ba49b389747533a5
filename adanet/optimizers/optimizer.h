#pragma once

#include <optional>
#include <variant>

#include "adanet/optimizers/schedule.h"

#pragma GCC visibility push(default)
namespace adanet {

// Every optimizer also has a `schedule` for its rate, and `clip_norm`: a cap on the norm of all gradients together.

struct Sgd {
  static constexpr const char* kind = "optimizer";
  static constexpr const char* type = "sgd";
  static constexpr const char* help = "Plain gradient descent.";

  double learning_rate = 0.01;
  Schedule schedule;
  std::optional<double> clip_norm;

  void declare(OptionList& options);
};

struct Momentum {
  static constexpr const char* kind = "optimizer";
  static constexpr const char* type = "momentum";
  static constexpr const char* help = "Gradient descent with momentum.";

  double learning_rate = 0.01;
  double momentum = 0.9;
  bool nesterov = false;
  Schedule schedule;
  std::optional<double> clip_norm;

  void declare(OptionList& options);
};

struct RmsProp {
  static constexpr const char* kind = "optimizer";
  static constexpr const char* type = "rmsprop";
  static constexpr const char* help = "RMSProp as in TensorFlow 1: the mean of squared gradients starts at 1.";

  double learning_rate = 0.001;
  double decay = 0.9;
  double epsilon = 1e-10;
  Schedule schedule;
  std::optional<double> clip_norm;

  void declare(OptionList& options);
};

struct Adam {
  static constexpr const char* kind = "optimizer";
  static constexpr const char* type = "adam";
  static constexpr const char* help = "Adam (Kingma and Ba, 2015).";

  double learning_rate = 0.001;
  double beta1 = 0.9;
  double beta2 = 0.999;
  double epsilon = 1e-8;
  Schedule schedule;
  std::optional<double> clip_norm;

  void declare(OptionList& options);
};

struct AdamW {
  static constexpr const char* kind = "optimizer";
  static constexpr const char* type = "adamw";
  static constexpr const char* help = "Adam with decoupled weight decay (Loshchilov and Hutter, 2019).";

  double learning_rate = 0.001;
  double weight_decay = 0.01;
  double beta1 = 0.9;
  double beta2 = 0.999;
  double epsilon = 1e-8;
  Schedule schedule;
  std::optional<double> clip_norm;

  void declare(OptionList& options);
};

using Optimizer = std::variant<Sgd, Momentum, RmsProp, Adam, AdamW>;

}  // namespace adanet
#pragma GCC visibility pop
