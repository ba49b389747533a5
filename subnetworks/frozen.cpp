#include "subnetworks/frozen.h"

#include <cmath>

namespace adanet {

Weight Weight::vector(std::vector<double> values) {
  const std::size_t logits = values.size();
  Weight weight = matrix(std::move(values), logits);
  weight.form = Form::vector;
  return weight;
}

Weight Weight::matrix(std::vector<double> values, std::size_t logits) {
  Weight weight;
  weight.form = Form::matrix;
  weight.values = std::move(values);
  weight.columns = logits;
  return weight;
}

double Weight::norm() const {
  double sum = 0;
  for (const double value : values) sum += std::abs(value);
  return sum;
}

const Weight* FrozenEnsemble::find_weight(const std::string& member_name) const {
  for (std::size_t j = 0; j < members.size(); ++j) {
    if (members[j]->name == member_name) return &mixture.weights[j];
  }
  return nullptr;
}

std::optional<double> FrozenEnsemble::weight_of(const std::string& member_name) const {
  const Weight* weight = find_weight(member_name);
  return weight == nullptr ? std::nullopt : std::optional(weight->strength());
}

}  // namespace adanet
