#pragma once

#include "adanet/model/model.h"
#include "estimator/state.h"

namespace adanet {

/// The best ensemble as one graph: each member's folds averaged, the members mixed, and the head's predictions.
/// Members of weight zero are left out.
Model assemble_model(const Problem& problem, const SearchState& state);

/// The head's metrics of a model on labelled rows.
Scores evaluate(const Model& model, const Dataset& data);

}  // namespace adanet
