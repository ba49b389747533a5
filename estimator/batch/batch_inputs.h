#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "estimator/batch/batch_file.h"

namespace adanet {

/// The tables and models that a batch's runs read, as they were when it began. Its runs can be compared only if all
/// have read the same.
class BatchInputs {
 public:
  explicit BatchInputs(std::span<const BatchRun> runs);

  /// The spec as YAML. The hashes in its first line make a changed table look like a changed spec.
  std::string spec_with_hashes(const Spec& spec) const;

  /// Throws an InputError that names the file, if one of the spec's has changed.
  void require_unchanged(const Spec& spec) const;

 private:
  std::map<std::string, std::uint64_t> hashes_;
};

}  // namespace adanet
