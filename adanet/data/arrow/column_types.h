#pragma once

// What each of Arrow's types means to a search.

#include "adanet/data/arrow/chunks.h"
#include "adanet/data/table/memory_source.h"

namespace adanet {

/// Reading a column whose type is of no use throws a ColumnTypeError. One that is never read may have any type.
MemorySource::Borrowed borrow(ChunkedColumn column);

/// A column that throws a ColumnTypeError if it is read. `fault` follows its name.
MemorySource::Borrowed unusable_column(const std::string& name, const std::string& fault);

}  // namespace adanet
