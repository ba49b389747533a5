#pragma once

// Ensembles with fewer of their folds' models, and so perhaps fewer members.

#include <functional>
#include <optional>

#include "adanet/model/outputs.h"

namespace adanet::compaction {

/// The most models that any member is the mean of.
std::size_t fold_count(const Model& ensemble);

/// With one model of each member: that of this fold, or for a member with fewer the one that counting on reaches.
Model one_fold_of(const Model& ensemble, std::size_t fold);

/// With as much of the ensemble as `fits` allows. Nothing if no member's one model does.
std::optional<Model> thinned(const Model& ensemble, const std::function<bool(const Model&)>& fits);

}  // namespace adanet::compaction
