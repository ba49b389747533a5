#include <algorithm>
#include <cmath>

#include "subnetworks/auto/families/learner_family.h"
#include "subnetworks/bases/additive.h"

namespace adanet::automatic {

/// For small and noisy tables, where little beyond each column's own effect can be learned.
class AdditiveModels final : public LearnerFamily<Additive, AdditiveOptions> {
 public:
  std::string_view type() const override { return "additive"; }

  std::vector<Recipe> portfolio(const Standing& standing) const override {
    const DataShape& data = standing.data;
    if (data.monotone_columns > 0) return {};
    std::vector<Recipe> recipes;
    const auto offer = [&](int rank, const AdditiveOptions& options, Derivation derivation) {
      // They gain too little to be worth all of a trial's time.
      if (standing.affords_deriving(derivation, 4 * seconds_to_fit(options, widened(data, derivation))))
        recipes.push_back(recipe(rank, options, nullptr, standing, derivation));
    };
    // On free text it is the best single learner.
    if (data.terms > 0 && standing.affords(seconds_to_fit({}, data))) {
      recipes.push_back(recipe(15, {}, nullptr, standing));
    } else {
      offer(110, {}, underived);
    }
    offer(65, {.waves = 4}, {.formulas = 8, .target_means = 8});
    offer(55, {.name = "ridge", .waves = 0, .pooling = 100}, underived);
    return recipes;
  }

  bool would_use_more_time(const Trial& /*trial*/) const override { return false; }

 private:
  static double basis_width(const AdditiveOptions& options, const DataShape& data) {
    return static_cast<double>(data.numbers_beside_terms() * (1 + options.waves) +
                               std::min(data.levels, data.categorical_columns * most_indicators));
  }

  /// On a nominal machine. Each step sums the products of the basis's columns, and inverts that, for each logit.
  static double seconds_to_fit(const AdditiveOptions& options, const DataShape& data) {
    constexpr double steps = 8;
    constexpr double seconds_per_product = 1.5e-11;
    constexpr double products_for_an_inverse = 3;
    const double width = basis_width(options, data);
    constexpr double seconds_per_text = 6e-6;
    const auto rows = static_cast<double>(data.training_rows);
    const double dense = seconds_per_product * (width + 16) * (width + 16) * (rows + products_for_an_inverse * width);
    return steps * static_cast<double>(data.logits_dimension) *
           (dense + (data.terms > 0 ? seconds_per_text * rows : 0));
  }

  Needs needs(const AdditiveOptions& options, const DataShape& data) const override {
    return {2 * seconds_to_fit(options, data),
            2 * sizeof(float) * basis_width(options, data) * static_cast<double>(data.rows)};
  }

  void mutate(AdditiveOptions& options, const DataShape& /*data*/, Mutation& mutation) const override {
    mutation.redraw(options.waves, {0, 2, 4, 8});
    mutation.redraw(options.scaling, {Scaling::clipped, Scaling::robust, Scaling::quantile});
    mutation.scale(options.pooling, 10, 0.2, 200);
  }

  void fit_to_budget(AdditiveOptions& options, const Trial* /*like*/, const DataShape& data,
                     const JobBudget& budget) const override {
    while (options.waves > 0 && seconds_to_fit(options, data) > budget.seconds) options.waves /= 2;
    budget.limit(options.stopping, static_cast<double>(options.stopping.default_steps));
  }
};

template const Family& the_family<AdditiveModels>();

}  // namespace adanet::automatic
