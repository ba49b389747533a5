#pragma once

// A search's findings as plain values, for JSON files and the model's description.

#include "estimator/iteration/state.h"

namespace adanet {

Setting describe(const Scores& scores);
Setting describe(const Report& report);

/// The contents of `architecture-<t>.json` for the latest iteration.
Setting describe_architecture(const SearchState& state);

/// What `adanet inspect` shows. It holds nothing that differs between equal searches.
Setting describe_model(const Problem& problem, const FrozenEnsemble& saved, const SearchState& state);

}  // namespace adanet
