#pragma once

#include <span>

#include "adanet/model/model.h"
#include "subnetworks/report.h"

namespace adanet::host {

/// A flat map for the ensemble, and then for each candidate, lowest loss first. With no reports, the model's members
/// are all the candidates that are known.
Setting leaderboard(const Model& model, std::span<const Report> reports);

}  // namespace adanet::host
