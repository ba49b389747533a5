#pragma once

// What the families of dense networks have in common.

#include "subnetworks/auto/families/learner_family.h"
#include "subnetworks/networks/dnn.h"

namespace adanet::automatic {

/// With more, numeric embeddings would make the first layer most of the cost.
inline constexpr std::size_t most_embedded_columns = 200;
inline constexpr int narrow_width = 64;
inline constexpr int usual_width = 128;

/// The options that all of them have, and how many networks train as one.
struct NetworkPlan {
  std::vector<int> hidden;
  Activation activation = Activation::silu;
  double dropout = 0;
  InputOptions inputs;
  NetworkTraining training;
  int members = 1;

  /// One that suits most tables.
  static NetworkPlan general(const DataShape& data);

  template <class Options>
  static NetworkPlan of(const Options& options) {
    NetworkPlan plan{options.hidden, options.activation, options.dropout, options.inputs, options.training};
    if constexpr (requires { options.members; }) plan.members = options.members;
    return plan;
  }

  template <class Options>
  Options applied_to(Options options) const {
    std::tie(options.hidden, options.activation, options.dropout, options.inputs, options.training) =
        std::tie(hidden, activation, dropout, inputs, training);
    if constexpr (requires { options.members; }) options.members = members;
    return options;
  }

  AdamW& optimizer() { return std::get<AdamW>(training.optimizer); }
};

double steps_per_epoch(const NetworkPlan& plan, const DataShape& data);
/// What a job needs, on a nominal machine, for the network to be worth training.
double seconds_for_a_fair_network(const NetworkPlan& plan, const DataShape& data);

void mutate(NetworkPlan& plan, Mutation& mutation);
/// Sets the steps, and with time to spare the width. `theirs` is the plan of `like`. Without one, the plan's
/// `max_steps` are what is wanted.
void fit_to_budget(NetworkPlan& plan, const Trial* like, const NetworkPlan& theirs, const DataShape& data,
                   const JobBudget& budget);
/// Ends the plan at the rehearsal's best step, with the same learning rates up to there.
void stop_at_best(NetworkPlan& plan, const Trial& rehearsal);

template <class Learner, class Options>
class NetworkFamily : public LearnerFamily<Learner, Options> {
 public:
  std::shared_ptr<const Builder> replay(const Trial& rehearsal) const final {
    const Options options = this->options_of(rehearsal);
    NetworkPlan plan = NetworkPlan::of(options);
    stop_at_best(plan, rehearsal);
    return this->make_replay(plan.applied_to(options), rehearsal);
  }

 protected:
  void mutate(Options& options, const DataShape& /*data*/, Mutation& mutation) const override {
    NetworkPlan plan = NetworkPlan::of(options);
    automatic::mutate(plan, mutation);
    options = plan.applied_to(options);
  }

  void fit_to_budget(Options& options, const Trial* like, const DataShape& data, const JobBudget& budget) const final {
    NetworkPlan plan = NetworkPlan::of(options);
    automatic::fit_to_budget(plan, like, NetworkPlan::of(like != nullptr ? this->options_of(*like) : options), data,
                             budget);
    options = plan.applied_to(options);
  }
};

}  // namespace adanet::automatic
