#include "ensemble/checked_fit.h"

#include <stdexcept>

namespace adanet {

Mixture checked_fit(const Ensembler& ensembler, const MixingTask& task) {
  Mixture mixture = ensembler.fit(task);
  const std::size_t logits = task.head.logits_dimension();
  bool fits = mixture.weights.size() == task.members.size() && (mixture.bias.empty() || mixture.bias.size() == logits);
  for (std::size_t j = 0; fits && j < task.members.size(); ++j) {
    const auto& [form, values, columns] = mixture.weights[j];
    const std::size_t rows = form == Weight::Form::matrix ? task.members[j]->last_layer_or_logits().columns : 1;
    fits = columns == (form == Weight::Form::scalar ? 1 : logits) && values.size() == rows * columns;
  }
  if (!fits)
    throw std::invalid_argument("the weights of the ensembler '" + ensembler.name() + "' do not fit the members");
  mixture.tempering.reset();  // It may be a copy of the previous one.
  return mixture;
}

}  // namespace adanet
