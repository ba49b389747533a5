#pragma once

#include "subnetworks/generator.h"
#include "subnetworks/spaces/candidate_space.h"

namespace adanet {

struct TuneOptions {
  std::vector<Choice<Builder>> candidates;
  std::optional<int> trials;
  std::optional<int> trials_per_iteration;
  int random_trials = 6;
  bool prune = true;
  double max_trial_share = 0.25;

  void declare(OptionList& options);
  Problems check() const;
};

/// Searches the candidates' ranges with a tree-structured Parzen estimator (Bergstra et al., 2011): it tries what is
/// likeliest among the best trials so far, against how likely it is among the rest.
class Tune final : public Generator {
 public:
  Tune(TuneOptions options, const Registry& registry);

  Builders generate(const GeneratorContext& context) const override;
  void check(const Problem& problem) const override;
  GeneratorDefaults defaults() const override;

 private:
  TrialLimits limits(const GeneratorContext& context) const;

  TuneOptions options_;
  std::vector<CandidateSpace> candidates_;
};

}  // namespace adanet
