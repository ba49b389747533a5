#include "adanet/base/hash.h"

#include <xxhash.h>

namespace adanet {

std::uint64_t hash_of(std::span<const std::byte> bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace adanet
