#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "adanet/base/matrix.h"
#include "adanet/data/arrow/owned.h"

namespace adanet {

/// A run of a column's cells, where their owner has them.
struct Chunk {
  /// The column's row at which it starts.
  std::size_t first_row = 0;
  std::size_t rows = 0;
  /// Its first cell's position in the buffers.
  std::size_t offset = 0;
  /// A bit for each cell that has a value. Null if all do.
  const std::byte* validity = nullptr;
  const std::byte* values = nullptr;
  /// The bytes from one value to the next. Unset: they adjoin.
  std::optional<std::ptrdiff_t> stride;
  /// For the further buffers of strings, and for a dictionary.
  const ArrowArray* array = nullptr;

  /// `rows` cells of an array, from its `skipped`th on.
  static Chunk of(const ArrowArray& array, std::size_t skipped, std::size_t rows);

  static bool bit(const std::byte* bits, std::size_t at) {
    return (bits[at / 8] >> (at % 8) & std::byte{1}) != std::byte{};
  }
  bool has_value(std::size_t cell) const { return validity == nullptr || bit(validity, offset + cell); }

  template <class Value>
  const std::byte* place_of(std::size_t cell) const {
    return values + static_cast<std::ptrdiff_t>(offset + cell) * stride.value_or(sizeof(Value));
  }

  template <class Value>
  Value at(std::size_t cell) const {
    Value value{};
    std::memcpy(&value, place_of<Value>(cell), sizeof value);
    return value;
  }
};

/// A column in Arrow's layout.
struct ChunkedColumn {
  std::string name;
  /// Its type, in the C data interface's notation. For a dictionary, that of the indices.
  std::string format;
  /// Set for a dictionary.
  const ArrowSchema* dictionary = nullptr;
  /// The name of its extension type, if it has one.
  std::string extension;
  /// None is empty.
  std::vector<Chunk> chunks;
  /// Keeps all that the pointers lead to.
  std::shared_ptr<const void> owner;

  std::size_t rows() const { return chunks.empty() ? 0 : chunks.back().first_row + chunks.back().rows; }
  void append(Chunk chunk);
  const Chunk& chunk_of(Row row) const;
  /// The values that one chunk's indices stand for.
  ChunkedColumn dictionary_of(const Chunk& chunk) const;

  /// Calls `visit(i, chunk, cell)` for each `listed[i]`.
  template <class Visit>
  void for_each(std::span<const Row> listed, const Visit& visit) const {
    for (std::size_t i = 0; i < listed.size();) {
      const Chunk chunk = chunk_of(listed[i]);  // a copy can stay in registers
      for (; i < listed.size() && listed[i] - chunk.first_row < chunk.rows; ++i)
        visit(i, chunk, listed[i] - chunk.first_row);
    }
  }
};

// These use up the stream, and copy no cell. A stream that fails is an InputError.

/// For a stream of record batches.
std::vector<ChunkedColumn> read_columns(ArrowStream stream);
/// The same for just the next batch, which has no rows at the end.
std::vector<ChunkedColumn> read_next_batch(ArrowStream& stream);
/// For a stream of one column's arrays.
ChunkedColumn read_column(ArrowStream stream);

}  // namespace adanet
