#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include "estimator/spec/spec.h"

namespace adanet {

/// One search of a batch.
struct BatchRun {
  /// Also its folder's: the entry's name, and then `_<key>=<value>` for each key of the matrix.
  std::string name;
  /// The same without the seed. The runs of a group differ in nothing else.
  std::string group;
  /// The matrix's values for it, by dotted key.
  Setting::Map choices;
  Spec spec;
};

/// Every entry of the file's `runs`, crossed with its `matrix`. Throws one InputError that lists the faults of all the
/// specs. It reads no data.
std::vector<BatchRun> read_batch_file(const std::filesystem::path& path);

}  // namespace adanet
