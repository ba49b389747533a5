#pragma once

// Finding the tables that a finished run read.

#include <filesystem>
#include <optional>

#include "estimator/spec/data_spec.h"

namespace adanet {

/// A run's spec as it was written. It is null for a model file.
Setting stored_spec(const std::filesystem::path& model);

/// The run folder that `model` is, or that it is a file in.
std::optional<std::filesystem::path> run_folder_of(const std::filesystem::path& model);

/// From the keys under a spec's `data`.
DataSpec resolve_data(const Setting& keys);

/// Whether a spec's value names a file that is still there, as opposed to a pipe or a table in memory.
bool can_be_read_again(const Setting& table);

}  // namespace adanet
