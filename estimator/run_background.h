#pragma once

#include <filesystem>
#include <string_view>

#include "adanet/data/file_format.h"
#include "adanet/explain/explainer.h"

namespace adanet {

/// A background from the training table of the run that `path` is, or is a model file in: the rows that the search
/// used, with their weights. If those are not at hand, it throws an InputError that says why, and then gives `advice`.
Background run_background(const std::filesystem::path& path, const Model& model, const ExplainEffort& effort,
                          std::string_view advice, Notices& notices);

}  // namespace adanet
