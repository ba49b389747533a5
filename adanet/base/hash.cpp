#include "adanet/base/hash.h"

#define XXH_INLINE_ALL  // One function is not worth a library that every server must then have.
#include <xxhash.h>

#include <fstream>
#include <string>

namespace adanet {

std::uint64_t hash_of(std::span<const std::byte> bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::optional<std::uint64_t> hash_of_file(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
  std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  std::string block(std::size_t{1} << 18U, '\0');  // its size is part of the hash's definition
  std::uint64_t hash = 0;
  while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
    hash = hash_of(std::string_view(block).substr(0, file.gcount()), hash);
  }
  return hash;
}

}  // namespace adanet
