#pragma once

#include "adanet/options/declare.h"
#include "subnetworks/auto/families/family.h"

namespace adanet::automatic {

/// A family whose builder is made from an options struct that has a `name`, and reports those as its `hparams`.
template <class Learner, class Options>
class LearnerFamily : public Family {
 public:
  std::shared_ptr<const Builder> vary(const Trial& parent, std::size_t number, Mutation& mutation,
                                      const DataShape& data, const JobBudget& budget) const final {
    Options options = options_of(parent);
    Derivation derivation = derivation_of(*parent.report);
    mutate(options, data, mutation);
    automatic::mutate(derivation, mutation);
    options.name = std::string(type()) + "_" + std::to_string(number);
    return make(std::move(options), derivation, &parent, data, budget);
  }

 protected:
  virtual void mutate(Options& options, const DataShape& data, Mutation& mutation) const = 0;
  /// Sets how long it trains, going by how `like` did. That may be null. `data` has the derived features too.
  virtual void fit_to_budget(Options& options, const Trial* like, const DataShape& data,
                             const JobBudget& budget) const = 0;

  static Options options_of(const Trial& trial) {
    return from_setting<Options>(without_derivation(trial.report->hparams));
  }

  Recipe recipe(int rank, Options options, const Trial* like, const DataShape& data,
                Derivation derivation = underived) const {
    if (!derivation.is_empty()) options.name = "derived_" + options.name;
    return {rank, options.name,
            [=, this](const JobBudget& budget) { return make(options, derivation, like, data, budget); }};
  }

  /// For `replay`, given the rehearsal's options with their stopping changed.
  static std::shared_ptr<const Builder> make_replay(Options options, const Trial& rehearsal) {
    options.name += replay_suffix;
    return builder_of(std::move(options), derivation_of(*rehearsal.report));
  }

 private:
  static std::shared_ptr<const Builder> builder_of(Options options, Derivation derivation) {
    std::shared_ptr<const Builder> learner = std::make_shared<Learner>(std::move(options));
    return derivation.is_empty() ? learner : std::make_shared<DerivedFeatures>(learner, derivation);
  }

  std::shared_ptr<const Builder> make(Options options, Derivation derivation, const Trial* like, const DataShape& data,
                                      const JobBudget& budget) const {
    fit_to_budget(options, like, widened(data, derivation), budget);
    return builder_of(std::move(options), derivation);
  }
};

template <class Derived>
const Family& the_family() {
  static const Derived family;
  return family;
}

}  // namespace adanet::automatic
