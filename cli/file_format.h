#pragma once

#include <filesystem>
#include <span>

#include "adanet/data/file_format.h"

namespace adanet::cli {

/// How a table is written, from `--set data.KEY=VALUE` flags. If `model` is the folder of a run that read this very
/// table, the keys that the run was given hold where no flag says otherwise.
FileFormat format_of(const std::filesystem::path& table, const std::filesystem::path& model,
                     std::span<const std::string> assignments);

/// Whether other programs, which go by the extension, would fail on plain CSV under this name.
bool promises_other_than_csv(const std::filesystem::path& output);

}  // namespace adanet::cli
