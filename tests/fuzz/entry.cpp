// The entry point for libFuzzer. FUZZ_TARGET names a function of targets.h, and FUZZ_PREFIX, the first bytes of every
// input, keeps it on one file format.

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "tests/fuzz/targets.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr int unwanted = -1;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (!bytes.starts_with(std::string_view(FUZZ_PREFIX, sizeof FUZZ_PREFIX - 1))) return unwanted;
  static const int file = memfd_create("input", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) != std::ssize(bytes)) std::abort();
  adanet::testing::FUZZ_TARGET("/proc/self/fd/" + std::to_string(file));
  return 0;
}
