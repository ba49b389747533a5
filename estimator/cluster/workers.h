#pragma once

#include <filesystem>
#include <vector>
#include "estimator/checkpoints/run_identity.h"
#include "estimator/cluster/cluster.h"
#include "estimator/iteration/state.h"
#include "estimator/jobs/job_store.h"
#include "estimator/jobs/scheduler.h"
#include "estimator/problem/load_problem.h"

namespace adanet {

/// Rank 0's view of the other ranks of a search: lanes, each of which runs one job at a time.
class Workers final : public RemoteLanes {
 public:
  /// Has them load the plugins and the data, which each machine holds once: rank 0's features move to where the others
  /// can map them. Throws an InputError if a rank cannot load them, or has other data.
  Workers(Cluster& cluster, const Spec& spec, LoadedData& loaded, const RunIdentity& identity);

  std::size_t lanes() const override { return lanes_.size(); }

  /// The state and the store must stay as they are until the iteration's jobs have ended.
  void begin_iteration(const SearchState& state, std::optional<Budget::Time> time, const JobStore& store,
                       std::filesystem::path run_folder);

  JobResult run(std::size_t lane, const JobRequest& request) const override;

 private:
  struct Lane {
    std::size_t rank = 0;
    int channel = 0;
  };

  std::string briefing(const std::string& known_members) const;
  void write_files(const std::map<std::string, std::string>& files) const;

  Cluster& cluster_;
  const Problem& problem_;
  std::vector<Lane> lanes_;
  const SearchState* state_ = nullptr;
  std::optional<Budget::Time> time_;
  const JobStore* store_ = nullptr;
  std::filesystem::path run_folder_;
};

}  // namespace adanet
