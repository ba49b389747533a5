#include "adanet/data/arrow/chunks.h"

#include <algorithm>
#include <string_view>

#include "adanet/base/error.h"

namespace adanet {
namespace {

struct Contents {
  Owned<ArrowSchema> schema;
  std::vector<Owned<ArrowArray>> arrays;
};

std::shared_ptr<const Contents> drain(ArrowStream& stream, std::size_t most_arrays = SIZE_MAX) {
  const auto require_success = [&](int status) {
    if (status == 0) return;
    const char* const reason = stream->get_last_error(stream.get());
    throw InputError(std::string("the Arrow stream failed: ") + (reason == nullptr ? "it gave no reason" : reason));
  };
  auto contents = std::make_shared<Contents>();
  require_success(stream->get_schema(stream.get(), contents->schema.get()));
  while (contents->arrays.size() < most_arrays) {
    Owned<ArrowArray> array;
    require_success(stream->get_next(stream.get(), array.get()));
    if (array->release == nullptr) break;
    if (array->length > 0) contents->arrays.push_back(std::move(array));
  }
  return contents;
}

// Metadata is a count of pairs, and then each key and value after its length.
std::string extension_of(const ArrowSchema& field) {
  const char* next = field.metadata;
  const auto take_count = [&] {
    std::int32_t count = 0;
    std::memcpy(&count, std::exchange(next, next + sizeof count), sizeof count);
    return static_cast<std::size_t>(count);
  };
  const auto take_text = [&] {
    const std::size_t length = take_count();
    return std::string_view(std::exchange(next, next + length), length);
  };
  for (std::size_t pairs = next == nullptr ? 0 : take_count(); pairs > 0; --pairs) {
    const std::string_view key = take_text();
    if (const std::string_view value = take_text(); key == "ARROW:extension:name") return std::string(value);
  }
  return {};
}

ChunkedColumn empty_column(const ArrowSchema& field, std::shared_ptr<const void> owner) {
  return {.name = field.name == nullptr ? "" : field.name,
          .format = field.format,
          .dictionary = field.dictionary,
          .extension = extension_of(field),
          .owner = std::move(owner)};
}

Chunk whole(const ArrowArray& array) { return Chunk::of(array, 0, static_cast<std::size_t>(array.length)); }

std::vector<ChunkedColumn> columns_of(const std::shared_ptr<const Contents>& contents) {
  const ArrowSchema& schema = *contents->schema;
  if (std::string_view(schema.format) != "+s") throw InputError("the Arrow stream is not a table");
  std::vector<ChunkedColumn> columns;
  for (std::int64_t i = 0; i < schema.n_children; ++i) {
    ChunkedColumn& column = columns.emplace_back(empty_column(*schema.children[i], contents));
    for (const Owned<ArrowArray>& batch : contents->arrays) {
      const Chunk rows = whole(*batch);
      column.append(Chunk::of(*(*batch).children[i], rows.offset, rows.rows));
    }
  }
  return columns;
}

}  // namespace

Chunk Chunk::of(const ArrowArray& array, std::size_t skipped, std::size_t rows) {
  const auto buffer = [&](std::int64_t index) {
    return index < array.n_buffers ? static_cast<const std::byte*>(array.buffers[index]) : nullptr;
  };
  return {.rows = rows,
          .offset = static_cast<std::size_t>(array.offset) + skipped,
          .validity = array.null_count == 0 ? nullptr : buffer(0),
          .values = buffer(1),
          .array = &array};
}

void ChunkedColumn::append(Chunk chunk) {
  chunk.first_row = rows();
  if (chunk.rows > 0) chunks.push_back(chunk);
}

const Chunk& ChunkedColumn::chunk_of(Row row) const {
  return *std::prev(std::ranges::upper_bound(chunks, row, {}, &Chunk::first_row));
}

ChunkedColumn ChunkedColumn::dictionary_of(const Chunk& chunk) const {
  ChunkedColumn values = empty_column(*dictionary, owner);
  values.name = name;
  values.append(whole(*chunk.array->dictionary));
  return values;
}

std::vector<ChunkedColumn> read_columns(ArrowStream stream) { return columns_of(drain(stream)); }

std::vector<ChunkedColumn> read_next_batch(ArrowStream& stream) { return columns_of(drain(stream, 1)); }

ChunkedColumn read_column(ArrowStream stream) {
  const std::shared_ptr<const Contents> contents = drain(stream);
  ChunkedColumn column = empty_column(*contents->schema, contents);
  for (const Owned<ArrowArray>& array : contents->arrays) column.append(whole(*array));
  return column;
}

}  // namespace adanet
