#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

namespace adanet {

/// XXH3: the same on every machine and in every release, but no defence against a forger. `seed` chains hashes.
std::uint64_t hash_of(std::span<const std::byte> bytes, std::uint64_t seed = 0);

inline std::uint64_t hash_of(std::string_view text, std::uint64_t seed = 0) {
  return hash_of(std::as_bytes(std::span(text)), seed);
}

/// A hash of a file's contents, which are read a block at a time. Nothing for a file that cannot be read, or for a
/// pipe, which reading would use up.
std::optional<std::uint64_t> hash_of_file(const std::filesystem::path& path);

}  // namespace adanet
