#pragma once

#include <map>
#include <string>
#include <vector>
#include "estimator/spec/spec.h"

namespace adanet {

class Archive;

/// All that decides what a run trains. A run may be resumed only with the same.
struct RunIdentity {
  /// With the validation method and the task filled in.
  Setting spec;
  /// Of the rows as they were read and split, and of the files that candidates name.
  std::map<std::string, std::uint64_t> hashes;
  /// A change of this only earns a warning: a plugin may have been rebuilt to mend a crash.
  std::uint64_t plugins_hash = 0;

  void archive(Archive& state);
};

std::uint64_t hash_of_plugins(const Spec& spec);

RunIdentity identify_run(const Spec& spec, const Problem& problem);

/// The validation method that a run picked suited its first time limit, and must outlast a change of that.
void keep_picked_method(const RunIdentity& stored, ValidationSpec& validation);

/// What differs, a sentence each. Limits, paths and what only watches a run are free to change.
std::vector<std::string> differences(const RunIdentity& stored, const RunIdentity& wanted, const Registry& registry);
/// The same, whatever rows the two were read as.
std::vector<std::string> differences_but_rows(const RunIdentity& stored, RunIdentity wanted, const Registry& registry);

}  // namespace adanet
