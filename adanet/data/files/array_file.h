#pragma once

#include "adanet/data/files/byte_source.h"
#include "adanet/data/table/array.h"

namespace adanet {

/// Whether the first bytes are those of a NumPy .npy file or an IDX file.
bool is_array_file(ByteSource& source);

/// The whole array, of one to four dimensions. Images that have their channels first get them last.
Array read_array(ByteSource& source);

}  // namespace adanet
