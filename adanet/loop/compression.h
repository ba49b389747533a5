#pragma once

#include <string>
#include <string_view>

namespace adanet {

/// A zstd frame, made in haste.
std::string compressed(std::string_view bytes);

/// Throws an InputError if it is malformed.
std::string decompressed(std::string_view frame);

}  // namespace adanet
