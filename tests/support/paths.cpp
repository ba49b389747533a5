#include "tests/support/paths.h"

namespace adanet::testing {

std::string program_path() { return ADANET_PROGRAM; }

std::string source_path(const std::string& relative) { return ADANET_SOURCE_FOLDER "/" + relative; }

}  // namespace adanet::testing
