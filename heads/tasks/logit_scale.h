#pragma once

#include <cstdint>

#include "adanet/data/schema.h"

namespace adanet {

/// How the logit of a number stands for its label. Each form puts logits at a size of about 1.
struct LogitScale {
  enum class Form : std::uint8_t {
    /// label = centre + unit · logit
    linear,
    /// label = unit · exp(logit)
    rate,
    /// label + shift = exp(centre + unit · logit)
    logarithmic,
  };

  static LogitScale linear(const Target& target) { return {Form::linear, target.mean, target.scale}; }
  static LogitScale rate(const Target& target) { return {Form::rate, 0, target.mean}; }
  /// `shift` is in the target's own unit.
  static LogitScale logarithmic(const Target& target, double shift);

  double label_of(double logit) const;
  /// What a loss compares the logit with: the label's own logit, or for a rate the exponential of that.
  double outcome_of(double label) const;

  Form form = Form::linear;
  double centre = 0;
  double unit = 1;
  double shift = 0;
};

}  // namespace adanet
