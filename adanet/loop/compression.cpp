#include "adanet/loop/compression.h"

#include <zstd.h>

#include <new>

#include "adanet/base/error.h"

namespace adanet {

std::string compressed(std::string_view bytes) {
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size = ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), 1);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  frame.resize(size);
  frame.shrink_to_fit();
  return frame;
}

std::string decompressed(std::string_view frame) {
  // A block of four bytes stands for at most 128 KiB.
  constexpr std::size_t most_ratio = 1U << 15U;
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  std::string bytes(size <= most_ratio * frame.size() ? size : 0, '\0');
  if (ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) != size)
    throw InputError("its contents are malformed");
  return bytes;
}

}  // namespace adanet
