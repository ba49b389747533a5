#include "adanet/data/read/arrow_file.h"

#include <fmt/format.h>

#include <limits>

#include "adanet/base/error.h"
#include "adanet/data/arrow/column_types.h"
#include "adanet/data/read/parted_source.h"

namespace adanet {
namespace {

ArrowLibrary& current_arrow_library() {
  static ArrowLibrary library = linked_arrow_library();
  return library;
}

const char* format_title(ArrowFormat format) { return format == ArrowFormat::parquet ? "Parquet" : "Feather"; }

MemorySource source_of(std::string name, std::vector<ChunkedColumn> table) {
  std::size_t rows = 0;
  std::vector<MemorySource::Borrowed> columns;
  for (ChunkedColumn& column : table) {
    if (column.name.empty()) column.name = positional_name(columns.size());
    rows = column.rows();
    columns.push_back(borrow(std::move(column)));
  }
  return {std::move(name), rows, std::move(columns)};
}

auto decoding(const std::string& file, ArrowFormat format, const auto& decode) try {
  return decode();
} catch (const std::exception& error) {
  throw InputError(fmt::format("{} cannot be read as {}: {}", file, format_title(format), error.what()));
}

PartedSource::Parts batches_in(const std::string& file) {
  constexpr std::size_t batch_cells = 2'000'000;
  constexpr ArrowFormat format = ArrowFormat::parquet;
  const ArrowLibrary& library = arrow_library_for(file, format);
  const auto stream =
      std::make_shared<ArrowStream>(decoding(file, format, [&] { return library.scan(file, batch_cells); }));
  return [=, given = std::optional<std::size_t>()]() mutable -> std::optional<PartedSource::Part> {
    std::vector<ChunkedColumn> columns = decoding(file, format, [&] { return read_next_batch(*stream); });
    const std::size_t rows = columns.empty() ? 0 : columns.front().rows();
    if (rows == 0 && given) return std::nullopt;
    const std::size_t before = std::exchange(given, given.value_or(0) + rows).value_or(0);
    return PartedSource::Part{std::make_shared<MemorySource>(source_of(file, std::move(columns))), before, rows};
  };
}

}  // namespace

// The definition that calls Arrow takes this one's place where it is linked.
[[gnu::weak]] ArrowLibrary linked_arrow_library() { return {}; }

void use_arrow_library(ArrowLibrary library) { current_arrow_library() = std::move(library); }

const ArrowLibrary& arrow_library_for(const std::string& file, ArrowFormat format) {
  if (current_arrow_library().read) return current_arrow_library();
  throw InputError(
      fmt::format("{}: {} files need Arrow, which this build lacks; use the adanet command that `pip install .` adds, "
                  "or build with conda-forge's libarrow and libparquet, as environment.yml does",
                  file, format_title(format)));
}

std::optional<ArrowFormat> arrow_format_of(ByteSource& bytes) {
  using namespace std::string_view_literals;
  // A byte that is no text follows each name, so a header such as PAR1,PAR2 is not taken for one.
  const std::string_view start = bytes.peek(8);
  if (start.starts_with("PAR1\x15")) return ArrowFormat::parquet;
  if (start.starts_with("ARROW1\0"sv) || start.starts_with("FEA1\0"sv)) return ArrowFormat::feather;
  return std::nullopt;
}

std::optional<ArrowFormat> arrow_format_named(const std::filesystem::path& path) {
  const std::filesystem::path extension = path.extension();
  if (extension == ".parquet" || extension == ".pq") return ArrowFormat::parquet;
  if (extension == ".feather" || extension == ".arrow") return ArrowFormat::feather;
  return std::nullopt;
}

ArrowStream read_arrow_stream(ByteSource bytes, ArrowFormat format, std::span<const std::string> columns) {
  const ArrowLibrary& library = arrow_library_for(bytes.name(), format);
  std::string contents;
  bytes.read(std::numeric_limits<std::size_t>::max(), contents);
  return decoding(bytes.name(), format, [&] { return library.read(std::move(contents), format, columns); });
}

MemorySource read_arrow_file(ByteSource bytes, ArrowFormat format) {
  std::string name = bytes.name();
  return source_of(std::move(name), read_columns(read_arrow_stream(std::move(bytes), format)));
}

std::unique_ptr<TableSource> arrow_source(ByteSource bytes, ArrowFormat format) {
  const std::string file = bytes.name();
  if (std::error_code absent;
      format == ArrowFormat::parquet && bytes.bytes_left() && std::filesystem::is_regular_file(file, absent)) {
    return std::make_unique<PartedSource>(file, std::vector<std::string>(), [file] { return batches_in(file); });
  }
  return std::make_unique<MemorySource>(read_arrow_file(std::move(bytes), format));
}

}  // namespace adanet
