#include "adanet/data/read/arrow_file.h"

#include <fmt/format.h>

#include <limits>

#include "adanet/base/error.h"
#include "adanet/data/arrow/column_types.h"

namespace adanet {
namespace {

ArrowLibrary& current_arrow_library() {
  static ArrowLibrary library = linked_arrow_library();
  return library;
}

const char* title_of(ArrowFormat format) { return format == ArrowFormat::parquet ? "Parquet" : "Feather"; }

}  // namespace

// The definition that calls Arrow takes this one's place where it is linked.
[[gnu::weak]] ArrowLibrary linked_arrow_library() { return {}; }

void use_arrow_library(ArrowLibrary library) { current_arrow_library() = std::move(library); }

const ArrowLibrary& arrow_library_for(const std::string& file, ArrowFormat format) {
  if (current_arrow_library().read) return current_arrow_library();
  throw InputError(
      fmt::format("{}: {} files need Arrow, which this build lacks; use the adanet command that `pip install .` adds, "
                  "or build with conda-forge's libarrow and libparquet, as environment.yml does",
                  file, title_of(format)));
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
  try {
    return library.read(std::move(contents), format, columns);
  } catch (const std::exception& error) {
    throw InputError(fmt::format("{} cannot be read as {}: {}", bytes.name(), title_of(format), error.what()));
  }
}

MemorySource read_arrow_file(ByteSource bytes, ArrowFormat format) {
  std::string name = bytes.name();
  std::size_t rows = 0;
  std::vector<MemorySource::Borrowed> columns;
  for (ChunkedColumn& column : read_columns(read_arrow_stream(std::move(bytes), format))) {
    if (column.name.empty()) column.name = positional_name(columns.size());
    rows = column.rows();
    columns.push_back(borrow(std::move(column)));
  }
  return {std::move(name), rows, std::move(columns)};
}

}  // namespace adanet
