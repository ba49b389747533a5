#include "estimator/folder/watchers.h"

#include "adanet/debug/store.h"
#include "estimator/folder/run_files.h"
#include "subnetworks/job/debug_hook.h"
#include "subnetworks/job/summary_hook.h"

namespace adanet {

std::vector<std::shared_ptr<const HookMaker>> watching_hooks(const Spec& spec,
                                                             const std::filesystem::path& run_folder) {
  std::vector<std::shared_ptr<const HookMaker>> hooks;
  if (spec.summaries) hooks.push_back(std::make_shared<SummaryHook>());
  if (spec.debug) hooks.push_back(std::make_shared<DebugHook>(*spec.debug, run_folder / debug::tensors_folder));
  return hooks;
}

Watchers::Watchers(const Spec& spec, const std::filesystem::path& run_folder, const Problem& problem,
                   Estimator& estimator)
    : hooks_(watching_hooks(spec, run_folder)) {
  if (spec.summaries) {
    summaries_.emplace(run_folder / run_files::summaries, problem,
                       [&](const std::string& text) { estimator.warn(text); });
    estimator.on_validated([this](const ValidatedEnsemble& validated, std::int64_t global_step) {
      summaries_->write_ensemble(validated, global_step);
    });
  }
}

JobServices Watchers::added_to(JobServices services) {
  services.hooks.insert(services.hooks.end(), hooks_.begin(), hooks_.end());
  if (summaries_) services.open_summaries = std::bind_front(&Summaries::open_job, &*summaries_);
  return services;
}

void Watchers::after_iteration(const SearchState& state) {
  if (summaries_) summaries_->write_reports(state);
}

void Watchers::release(std::int64_t round, const RoundMetrics& metrics) {
  if (summaries_) summaries_->release(round, metrics);
}

}  // namespace adanet
