#pragma once

// The signature, version, length and checksum round the contents of a model file or a graph file.

#include <cstdint>
#include <string>
#include <string_view>

namespace adanet {
namespace stored {
class Model;
}

/// The newest that can be read.
inline constexpr std::uint32_t model_format_version = 4;

/// Whether the bytes start with the signature.
bool is_sealed(std::string_view bytes);

std::string seal(const stored::Model& message);
/// Throws an InputError for bytes that lack the signature, are truncated or damaged, or are of a newer format.
stored::Model unseal(std::string_view bytes);

}  // namespace adanet
