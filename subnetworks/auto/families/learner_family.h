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
    mutate(options, data, mutation);
    options.name = std::string(type()) + "_" + std::to_string(number);
    return make(std::move(options), &parent, data, budget);
  }

 protected:
  virtual void mutate(Options& options, const DataShape& data, Mutation& mutation) const = 0;
  /// Sets how long it trains, going by how `like` did. That may be null.
  virtual void fit_to_budget(Options& options, const Trial* like, const DataShape& data,
                             const JobBudget& budget) const = 0;

  static Options options_of(const Trial& trial) { return from_setting<Options>(trial.report->hparams); }

  Recipe recipe(int rank, const Options& options, const Trial* like, const DataShape& data) const {
    return {rank, options.name, [=, this](const JobBudget& budget) { return make(options, like, data, budget); }};
  }

  /// For `replay`, given the rehearsal's options with their stopping changed.
  static std::shared_ptr<const Builder> make_replay(Options options) {
    options.name += replay_suffix;
    return std::make_shared<Learner>(std::move(options));
  }

 private:
  std::shared_ptr<const Builder> make(Options options, const Trial* like, const DataShape& data,
                                      const JobBudget& budget) const {
    fit_to_budget(options, like, data, budget);
    return std::make_shared<Learner>(std::move(options));
  }
};

template <class Derived>
const Family& the_family() {
  static const Derived family;
  return family;
}

}  // namespace adanet::automatic
