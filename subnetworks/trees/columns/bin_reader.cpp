#include "subnetworks/trees/columns/bin_reader.h"

#include <algorithm>
#include <bit>

#include "adanet/base/parallel.h"

namespace adanet::trees {
namespace {

/// Padded so that a row straddles no more cache lines than it must.
std::size_t row_stride(std::size_t columns) {
  constexpr std::size_t line = 64;
  return columns <= line ? std::bit_ceil(columns) : (columns + line - 1) / line * line;
}

}  // namespace

BinReader::BinReader(std::span<const Column> columns, std::size_t rows)
    : columns_(columns), rows_(rows), stride_(row_stride(columns.size())), by_row_(bytes(columns.size(), rows)) {
  if (by_row_.empty()) return;
  constexpr std::size_t block = 512;
  parallel_blocks(rows, block, [&, stride = stride_](std::size_t first, std::size_t count) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const Bin* source = columns[column].bins.data();
      Bin* copy = &by_row_[column];
      for (std::size_t row = first; row < first + count; ++row) copy[row * stride] = source[row];
    }
  });
}

std::size_t BinReader::bytes(std::size_t columns, std::size_t rows) {
  constexpr std::size_t cached_bytes = std::size_t{2} << 20U;
  return columns * rows <= cached_bytes ? 0 : rows * row_stride(columns);
}

}  // namespace adanet::trees
