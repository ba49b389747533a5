#pragma once

#include <array>
#include <filesystem>
#include <utility>

#include "adanet/base/setting.h"

namespace adanet {

/// The section and the key of each place where a spec names a file of data.
inline constexpr std::array keys_of_tables{std::pair("data", "train"),       std::pair("data", "test"),
                                           std::pair("data", "split"),       std::pair("data", "train_labels"),
                                           std::pair("data", "test_labels"), std::pair("validation", "labels"),
                                           std::pair("validation", "file")};

/// Takes UTF-8 with any line ends. Refuses a file that is too large to be a spec.
Setting read_yaml_file(const std::filesystem::path& path);

/// Puts `folder` before every relative path in a spec.
void rebase_paths(Setting& spec, const std::filesystem::path& folder);

}  // namespace adanet
