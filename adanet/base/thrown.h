#pragma once

// A plugin can throw anything.

#include <string>

namespace adanet {

/// What the exception that is being handled says, whatever its type.
std::string thrown_message();

/// Throws it again. Unless it is the user's fault, an interruption or a StorageError, it becomes a std::runtime_error
/// that names the `culprit`.
[[noreturn]] void rethrow_blaming(const std::string& culprit);

}  // namespace adanet
