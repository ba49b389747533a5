#pragma once

// A file that replaces another takes over its owner, group, mode and access list.

#include <filesystem>

namespace adanet {

/// Makes the empty file that is to replace `original`. Until `inherit_access`, only its owner can read it, unless there
/// is no original. False, with errno set, if it cannot be made.
bool make_replacement(const std::filesystem::path& replacement, const std::filesystem::path& original);

void inherit_access(const std::filesystem::path& replacement, const std::filesystem::path& original);

/// Removes a file that this process will write again later, and keeps its access for then.
void remove_until_replaced(const std::filesystem::path& original);

}  // namespace adanet
