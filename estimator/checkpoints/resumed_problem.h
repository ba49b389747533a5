#pragma once

#include <filesystem>

#include "adanet/base/error.h"
#include "estimator/checkpoints/checkpoints.h"
#include "estimator/folder/occupied_folder.h"
#include "estimator/problem/load_problem.h"

namespace adanet {

struct ResumedProblem {
  LoadedData loaded;
  /// False if the tables are the run's own, but can no longer be read as they were when its members trained. They have
  /// then been read afresh.
  bool suits_checkpoints = true;
};

/// The problem of the run in `folder`, whose identity is `stored`. Throws a DifferentRun if the spec or its tables are
/// not that run's.
ResumedProblem resume_problem(const std::filesystem::path& folder, const Checkpoints& checkpoints,
                              const RunIdentity& stored, const Spec& spec, const Registry& registry,
                              const Tables& tables = {});

/// Has a sentence for each difference.
class DifferentRun : public OccupiedFolder {
 public:
  DifferentRun(const std::filesystem::path& folder, std::vector<std::string> differences);

  const std::vector<std::string>& differences() const { return differences_; }

 private:
  std::vector<std::string> differences_;
};

}  // namespace adanet
