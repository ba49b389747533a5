#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "adanet/data/arrow/owned.h"
#include "adanet/data/table/memory_source.h"

#pragma GCC visibility push(default)
namespace adanet::host {

/// Numbers at even steps in memory, such as a column of a NumPy array.
struct StridedNumbers {
  const void* first = nullptr;
  std::size_t count = 0;
  std::ptrdiff_t stride_in_bytes = 0;
  /// Their type, in the notation of Arrow's C data interface.
  char format = 'g';
  /// Keeps them.
  std::shared_ptr<const void> owner;
};

/// A host's table. Its columns stay where they are, and are never changed.
class Frame {
 public:
  /// `name` is for messages. The first `unnamed_columns` had no names of their own, and have their `positional_names`.
  Frame(std::string name, std::size_t rows, std::size_t unnamed_columns);

  // These throw an InputError if the column has another number of rows.
  void add(const std::string& name, ArrowStream cells);
  void add(const std::string& name, StridedNumbers cells);
  /// A column that could not be handed over. It is a fault only if it is read. `fault` follows its name.
  void add_unusable(const std::string& name, const std::string& fault);

  std::size_t rows() const { return rows_; }
  MemorySource source() const { return {name_, rows_, columns_, unnamed_columns_}; }
  /// Of the names and values of its usable columns.
  std::uint64_t hash() const;

 private:
  void require_rows(const std::string& column, std::size_t rows) const;

  std::string name_;
  std::size_t rows_;
  std::size_t unnamed_columns_;
  std::vector<MemorySource::Borrowed> columns_;
};

std::vector<std::string> positional_names(std::size_t count);

/// What a model calls each of these values as a class. It is empty for a missing one.
std::vector<std::string> class_names(const std::string& column, ArrowStream values);

}  // namespace adanet::host
#pragma GCC visibility pop
