#pragma once

#include <filesystem>

#include "adanet/base/setting.h"

namespace adanet {

/// The spec that refits a run: the run's own, with the `refit` generator, and without its tables and its limits.
/// Throws an InputError if the folder holds no run that has members.
Setting refit_spec(const std::filesystem::path& parent);

}  // namespace adanet
