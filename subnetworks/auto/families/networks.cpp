#include "subnetworks/auto/families/networks.h"

#include <algorithm>
#include <cmath>

#include "subnetworks/auto/families/network_plan.h"

namespace adanet::automatic {
namespace {

DnnOptions general_network(const DataShape& data) {
  return NetworkPlan::general(data).applied_to(
      DnnOptions{.initialization = Initialization::scaled, .input_scale = true});
}

/// One that finds fine detail along single columns.
DnnOptions detailed_network(const DataShape& data) {
  DnnOptions options = general_network(data);
  options.name = "detailed_dnn";
  options.inputs.scaling = Scaling::clipped;
  options.inputs.numeric_embedding.sigma = 1;
  if (data.numbers_beside_terms() <= most_embedded_columns / 4) options.inputs.numeric_embedding.width = 6;
  return options;
}

/// The same with even small categories embedded, whose levels can then be learned to lie in order, as ratings do.
DnnOptions embedded_network(const DataShape& data) {
  DnnOptions options = detailed_network(data);
  options.name = "embedded_dnn";
  options.dropout = 0.15;
  options.inputs.category_embedding = {.width = 4, .above_levels = 2};
  return options;
}

/// One without numeric embeddings, which sees the numbers' own spacing, for smooth functions of many columns.
DnnOptions smooth_network(const DataShape& data) {
  DnnOptions options = general_network(data);
  options.name = "smooth_dnn";
  options.hidden = {usual_width, usual_width};
  options.inputs.scaling = Scaling::clipped;
  options.inputs.numeric_embedding.width = 0;
  return options;
}

/// One with next to no regularisation and a long run, for targets with little noise.
DnnOptions exact_network(const DataShape& data) {
  constexpr double epochs = 100;
  constexpr double fewest_steps = 3000;
  DnnOptions options = general_network(data);
  options.name = "exact_dnn";
  options.dropout = 0;
  options.inputs.scaling = Scaling::standard;
  options.inputs.numeric_embedding.width = 0;
  std::get<AdamW>(options.training.optimizer).learning_rate = 0.05;
  std::get<AdamW>(options.training.optimizer).weight_decay = 0.01;
  options.training.stopping.max_steps =
      std::llround(std::max(fewest_steps, epochs * steps_per_epoch(NetworkPlan::of(options), data)));
  return options;
}

/// A wide one with much dropout and piecewise-linear embeddings, for noisy targets.
DnnOptions cautious_network(const DataShape& data) {
  DnnOptions options = general_network(data);
  options.name = "cautious_dnn";
  options.hidden = {usual_width, usual_width};
  options.activation = Activation::mish;
  options.dropout = 0.35;
  options.inputs.numeric_embedding = {.width = 4, .pieces = 24};
  return options;
}

}  // namespace

class Networks final : public NetworkFamily<Dnn, DnnOptions> {
 public:
  std::string_view type() const override { return "dnn"; }

  std::vector<Recipe> portfolio(const Standing& standing) const override {
    // On a noisy target, networks pass their best well before this many steps.
    constexpr std::int64_t steps_of_a_clean_target = 120;
    const DataShape& data = standing.data;
    const Trial* best = standing.best;
    std::vector<Recipe> recipes;
    const auto offer = [&](int rank, const DnnOptions& options, Derivation derivation) {
      // A network learns something in any time, so it need only have as long as deriving takes.
      const double least_seconds = seconds_to_derive(data, derivation);
      if (standing.affords_deriving_for_all(derivation, least_seconds))
        recipes.push_back(recipe(rank, options, best, standing, derivation));
    };
    offer(20, general_network(data), {.formulas = 16, .target_means = 16});
    const bool goes_first = data.logits_dimension >= many_logits;
    const int plain_rank = recipes.empty() ? 20 : 100;
    recipes.push_back(recipe(goes_first ? 0 : plain_rank, general_network(data), best, standing));
    recipes.push_back(recipe(goes_first ? 1 : 150, smooth_network(data), best, standing));
    offer(40, smooth_network(data), {.formulas = 12, .target_means = 12});
    if (data.numeric_columns > 0) recipes.push_back(recipe(50, detailed_network(data), best, standing));
    if (data.levels > 2 * data.categorical_columns)
      recipes.push_back(recipe(52, embedded_network(data), best, standing));
    offer(60, cautious_network(data), {.formulas = 8, .target_means = 8});
    if (best != nullptr && best->report->best_steps >= steps_of_a_clean_target)
      recipes.push_back(recipe(90, exact_network(data), nullptr, standing));
    return recipes;
  }

 private:
  void mutate(DnnOptions& options, const DataShape& data, Mutation& mutation) const override {
    NetworkFamily::mutate(options, data, mutation);
    mutation.redraw(options.input_scale, {true, true, false});
  }
};

template const Family& the_family<Networks>();

double seconds_for_a_fair_network(const DataShape& data) {
  return seconds_for_a_fair_network(NetworkPlan::general(data), data);
}

}  // namespace adanet::automatic
