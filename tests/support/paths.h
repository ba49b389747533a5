#pragma once

#include <string>

namespace adanet::testing {

/// The `adanet` program of this build.
std::string program_path();

/// `relative` within the source tree.
std::string source_path(const std::string& relative);

}  // namespace adanet::testing
