#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include "subnetworks/job/job.h"

namespace adanet {

/// Keeps each job's result as it finishes, and its state while it runs. Any number of threads may use it.
class JobStore {
 public:
  struct Key {
    std::string subnetwork;
    std::size_t fold = 0;
    /// Tells apart jobs of one name: under a time limit, a repeated iteration need not propose the same settings.
    std::uint64_t settings_hash = 0;
  };

  JobStore(std::filesystem::path folder, std::function<void(const std::string&)> warn)
      : folder_(std::move(folder)), warn_(std::move(warn)) {}

  // These find nothing if the file is missing or of other settings, and also, with a warning, if it is damaged.
  std::optional<JobResult> find_result(const Key& key) const;
  std::string find_state(const Key& key) const;

  void save_result(const Key& key, JobResult& result) const;
  void save_state(const Key& key, const std::string& state) const;

  bool has_results(std::size_t iteration) const;
  /// A trained candidate's results, still encoded. Throws an InputError if one is missing or damaged.
  std::vector<std::string> read_results(const std::string& subnetwork, const Problem& problem) const;

  /// Stores them again without their outputs, which `read_results` then has their models compute anew.
  void drop_outputs(const std::string& subnetwork, const Problem& problem) const;

  /// Removes the files of all other subnetworks of the first `iterations`.
  void keep_only(const std::set<std::string>& subnetworks, std::size_t iterations) const;

 private:
  std::filesystem::path path_of(const Key& key, std::string_view extension) const;
  std::string find(const Key& key, std::string_view extension) const;

  std::filesystem::path folder_;
  std::function<void(const std::string&)> warn_;
};

Member decode_member(const std::string& builder_name, std::size_t iteration, const std::vector<std::string>& results);

}  // namespace adanet
