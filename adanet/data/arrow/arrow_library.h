#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "adanet/data/arrow/owned.h"

namespace adanet {

enum class ArrowFormat : std::uint8_t { parquet, feather };

/// An implementation of Arrow, which does all reading and writing of its file formats. Faults are std::runtime_errors.
struct ArrowLibrary {
  /// The table in a file's bytes. If any `columns` are listed, it has just those, in that order.
  std::function<ArrowStream(std::string bytes, ArrowFormat, std::span<const std::string> columns)> read;
  /// The table in a Parquet file on disk, which is decoded as its batches are asked for. Each has about `batch_cells`.
  std::function<ArrowStream(const std::string& path, std::size_t batch_cells)> scan;
  /// The bytes of a file that has the tables side by side.
  std::function<std::string(std::vector<ArrowStream> tables, ArrowFormat)> write;
};

/// Arrow's C++ library, if the build found it. Otherwise its functions are unset.
ArrowLibrary linked_arrow_library();

}  // namespace adanet
