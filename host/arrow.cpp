#include "host/arrow.h"

#include "adanet/data/read/arrow_file.h"

namespace adanet::host {

void lend_arrow(ArrowLibrary library) { use_arrow_library(std::move(library)); }

}  // namespace adanet::host
