#include "host/frame.h"

#include <fmt/format.h>

#include <array>

#include "adanet/base/error.h"
#include "adanet/base/hash.h"
#include "adanet/data/arrow/column_types.h"
#include "adanet/data/arrow/text_columns.h"
#include "adanet/text/text.h"

namespace adanet::host {
namespace {

ChunkedColumn named_column(const std::string& name, ArrowStream cells) {
  ChunkedColumn column = read_column(std::move(cells));
  column.name = name;
  return column;
}

std::uint64_t hash_cells(const Column& column, std::uint64_t hash) {
  const std::array kinds{static_cast<std::uint8_t>(column.type), static_cast<std::uint8_t>(column.zones)};
  hash = hash_of(std::as_bytes(std::span(kinds)), hash);
  for (const std::string& spelling : column.spellings) hash = hash_of(spelling, hash);
  return hash_of(std::as_bytes(std::span(column.numbers)), hash_of(std::as_bytes(std::span(column.codes)), hash));
}

}  // namespace

Frame::Frame(std::string name, std::size_t rows, std::size_t unnamed_columns)
    : name_(std::move(name)), rows_(rows), unnamed_columns_(unnamed_columns) {}

void Frame::require_rows(const std::string& column, std::size_t rows) const {
  if (rows == rows_) return;
  throw InputError(fmt::format("{} has {}, but {} has {}", name_, counted(rows_, "row"), in_quotes(column), rows));
}

void Frame::add(const std::string& name, ArrowStream cells) {
  ChunkedColumn column = named_column(name, std::move(cells));
  require_rows(name, column.rows());
  columns_.push_back(borrow(std::move(column)));
}

void Frame::add(const std::string& name, StridedNumbers cells) {
  require_rows(name, cells.count);
  ChunkedColumn column{.name = name, .format = {cells.format}, .owner = std::move(cells.owner)};
  column.append({.rows = rows_, .values = static_cast<const std::byte*>(cells.first), .stride = cells.stride_in_bytes});
  columns_.push_back(borrow(std::move(column)));
}

void Frame::add_unusable(const std::string& name, const std::string& fault) {
  columns_.push_back(unusable_column(name, fault));
}

std::uint64_t Frame::hash() const {
  const std::vector<Row> all = row_range(0, rows_);
  std::uint64_t hash = 0;
  for (const MemorySource::Borrowed& column : columns_) {
    try {
      hash = hash_cells(column.subset(all), hash_of(column.name, hash));
    } catch (const ColumnTypeError&) {
      continue;  // Either the search ignores it, or it will say so.
    }
  }
  return hash;
}

std::vector<std::string> positional_names(std::size_t count) {
  std::vector<std::string> names;
  while (names.size() < count) names.push_back(positional_name(names.size()));
  return names;
}

std::vector<std::string> class_names(const std::string& column, ArrowStream values) {
  ChunkedColumn cells = named_column(column, std::move(values));
  const std::vector<Row> all = row_range(0, cells.rows());
  const Column spelt = spelt_column(borrow(std::move(cells)).subset(all));
  std::vector<std::string> names;
  for (const Row row : all) names.push_back(spelt.text(row));
  return names;
}

}  // namespace adanet::host
