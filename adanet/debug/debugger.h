#pragma once

#include <mutex>
#include <stdexcept>

#include "adanet/debug/collections.h"
#include "adanet/debug/rule_checker.h"

namespace adanet::debug {

/// Thrown by a rule whose action is `stop`. The message names the rule, the tensor and the step.
class RuleTripped : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What the jobs of a search share: the configuration, and the folder that has a store for each subnetwork.
class Debugger {
 public:
  /// With no folder it saves nothing, and only applies the rules. Throws an InputError if the configuration is faulty.
  Debugger(const Config& config, std::filesystem::path folder);

  /// Adds a pattern to a collection, making it if it is new. No job may be running.
  void include(const std::string& collection, const std::string& pattern);

  const Config& config() const { return config_; }

 private:
  friend class Recorder;

  void configure(const Config& config);

  Config config_;
  std::filesystem::path folder_;
  std::vector<Collection> collections_;
  /// The folds of a subnetwork share one list of its collections.
  mutable std::mutex listing_;
};

/// Saves one job's tensors when they are due, and puts them to the rules. It only ever reads them.
class Recorder {
 public:
  Recorder(const Debugger& debugger, const std::string& subnetwork, std::size_t fold);

  /// Returns a warning for each rule that trips, which it does once in a job, or throws RuleTripped. A failure to
  /// save is a warning too, and ends the saving. The first call removes what an earlier attempt saved from its step on.
  std::vector<std::string> observe(const Moment& moment);

  void archive(Archive& state);

 private:
  using Collections = std::vector<const Collection*>;

  void save(const Moment& moment, std::int64_t mode_step);
  const Collections& collections_of(const std::string& name);
  void list_collections() const;

  const Debugger& debugger_;
  std::filesystem::path store_;
  std::size_t fold_;
  std::map<std::string, Collections> matches_;
  bool can_save_;
  bool begun_ = false;
  std::int64_t evaluations_ = 0;
  std::vector<RuleMemory> memories_;
};

}  // namespace adanet::debug
