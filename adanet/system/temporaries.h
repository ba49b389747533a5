#pragma once

// The process's temporary files, listed so that a signal can remove them when no destructor will run.

#include <filesystem>

namespace adanet {

/// The path must stay as it is, and where it is, until it is unlisted.
void list_temporary(const std::filesystem::path& path);
void unlist_temporary(const std::filesystem::path& path);

/// Removes the listed files and empty folders. It is safe in a signal handler, and the process must end next.
void remove_temporaries();

}  // namespace adanet
