// The entry point for libFuzzer. FUZZ_PREFIX, the first bytes of every input, keeps a target on one file format.

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "tests/fuzz/read_anything.h"

#ifndef FUZZ_PREFIX
#define FUZZ_PREFIX ""
#endif

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr int unwanted = -1;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (!bytes.starts_with(std::string_view(FUZZ_PREFIX, sizeof FUZZ_PREFIX - 1))) return unwanted;
  static const int file = memfd_create("input", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) != std::ssize(bytes)) std::abort();
  adanet::testing::read_anything("/proc/self/fd/" + std::to_string(file));
  return 0;
}
