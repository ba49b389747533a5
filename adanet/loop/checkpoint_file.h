#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "adanet/base/error.h"

namespace adanet {

/// The file is whole, but of a later release. Unlike damage, that is no reason to fall back on an older one.
class NewerCheckpoint : public InputError {
 public:
  using InputError::InputError;
};

/// Stores bytes under a format version and a checksum. Throws a StorageError if it cannot.
void write_checkpoint(const std::filesystem::path& path, std::string_view contents);

/// Throws an InputError if the file is missing or damaged.
std::string read_checkpoint(const std::filesystem::path& path);

}  // namespace adanet
