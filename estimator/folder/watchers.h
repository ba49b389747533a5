#pragma once

#include "estimator/folder/summaries.h"
#include "estimator/iteration/estimator.h"

namespace adanet {

/// The hooks that give each job its summaries and saved tensors.
std::vector<std::shared_ptr<const HookMaker>> watching_hooks(const Spec& spec, const std::filesystem::path& run_folder);

/// What looks on while a search runs, as far as its spec asks: TensorBoard summaries and the debug hook.
class Watchers final : public MetricSink {
 public:
  /// Has the estimator tell it of each ensemble. It must outlive the estimator's last iteration.
  Watchers(const Spec& spec, const std::filesystem::path& run_folder, const Problem& problem, Estimator& estimator);

  /// `services`, with the hooks and the summaries added.
  JobServices added_to(JobServices services);

  void after_iteration(const SearchState& state);
  void release(std::int64_t round, const RoundMetrics& metrics) override;

 private:
  std::vector<std::shared_ptr<const HookMaker>> hooks_;
  std::optional<Summaries> summaries_;
};

}  // namespace adanet
