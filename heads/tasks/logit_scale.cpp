#include "heads/tasks/logit_scale.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace adanet {

// The mean and deviation that the logarithms would have, were they normal.
LogitScale LogitScale::logarithmic(const Target& target, double shift) {
  const double in_labels = shift / target.magnitude;
  const double variance = std::log1p(std::pow(target.scale / (target.mean + in_labels), 2));
  return {Form::logarithmic, std::log(target.mean + in_labels) - variance / 2, std::sqrt(variance), in_labels};
}

double LogitScale::label_of(double logit) const {
  if (form == Form::rate) return unit * std::exp(logit);
  return form == Form::linear ? centre + unit * logit : std::exp(centre + unit * logit) - shift;
}

double LogitScale::outcome_of(double label) const {
  // A table to score may have labels that training would have refused.
  constexpr double least = std::numeric_limits<float>::min();
  return ((form == Form::logarithmic ? std::log(std::max(label + shift, least)) : label) - centre) / unit;
}

}  // namespace adanet
