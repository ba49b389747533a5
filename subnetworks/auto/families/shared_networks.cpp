#include "subnetworks/auto/families/network_plan.h"
#include "subnetworks/networks/tabm.h"

namespace adanet::automatic {

/// Steadier than single networks, at several times their cost.
class SharedNetworks final : public NetworkFamily<Tabm, TabmOptions> {
 public:
  std::string_view type() const override { return "tabm"; }

  std::vector<Recipe> portfolio(const Standing& standing) const override {
    const DataShape& data = standing.data;
    // Its members' signs would break a monotone order, and each has an output layer of its own.
    if (data.monotone_columns > 0 || data.logits_dimension >= many_logits) return {};
    std::vector<Recipe> recipes;
    const auto offer = [&](int rank, const TabmOptions& options, Derivation derivation) {
      const double seconds = seconds_for_a_fair_network(NetworkPlan::of(options), widened(data, derivation));
      if (standing.affords_deriving_for_all(derivation, seconds / 2))
        recipes.push_back(recipe(rank, options, standing.best, standing, derivation));
    };
    NetworkPlan plan = NetworkPlan::general(data);
    if (predicts_one_number(data))
      offer(25, plan.applied_to(TabmOptions{.name = "binned_tabm", .target_bins = bins}),
            {.formulas = 16, .target_means = 16});
    plan.members = 8;
    plan.hidden = {narrow_width, narrow_width};
    plan.dropout = 0.1;
    offer(80, plan.applied_to(TabmOptions()), {.formulas = 8, .target_means = 8});
    return recipes;
  }

 private:
  static constexpr int bins = 32;

  static bool predicts_one_number(const DataShape& data) {
    return data.task == Task::regression && data.logits_dimension == 1;
  }

  void mutate(TabmOptions& options, const DataShape& data, Mutation& mutation) const override {
    NetworkFamily::mutate(options, data, mutation);
    mutation.scale(options.members, 2, 1, 8);
    if (predicts_one_number(data)) mutation.redraw(options.target_bins, {std::nullopt, bins / 2, bins});
  }
};

template const Family& the_family<SharedNetworks>();

}  // namespace adanet::automatic
