#pragma once

#include <filesystem>

#include "adanet/base/setting.h"

namespace adanet {

/// Takes UTF-8 with any line ends. Refuses a file that is too large to be a spec.
Setting read_yaml_file(const std::filesystem::path& path);

/// Puts `folder` before every relative path in a spec.
void rebase_paths(Setting& spec, const std::filesystem::path& folder);

}  // namespace adanet
