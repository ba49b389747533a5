#pragma once

#include "adanet/data/arrow/arrow_library.h"

#pragma GCC visibility push(default)
namespace adanet::host {

/// Has the host's own Arrow read and write every Parquet and Feather file from now on.
void lend_arrow(ArrowLibrary library);

}  // namespace adanet::host
#pragma GCC visibility pop
