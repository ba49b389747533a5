#pragma once

#include "adanet/model/model.h"
#include "estimator/iteration/state.h"

namespace adanet {

/// An ensemble of the state's members as one graph: each member's refit or the mean of its folds, the members mixed,
/// and the head's predictions. Members of weight zero are left out. `shift` is added to the logits last of all.
Model assemble_model(const Problem& problem, const FrozenEnsemble& ensemble, const SearchState& state,
                     std::span<const double> shift = {});

}  // namespace adanet
