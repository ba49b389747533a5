#pragma once

// Each takes a file through all that the product does with one, and returns false if it was refused. Any exception
// that gets out is a fault.

#include <string>

namespace adanet::testing {

/// A table, an IDX file or a .npy file.
bool use_data(const std::string& path);

/// A spec or a batch file.
bool use_spec(const std::string& path);

/// A model file. Its length and checksum are put right first, or they would stop every change at the door.
bool use_model(const std::string& path);

}  // namespace adanet::testing
