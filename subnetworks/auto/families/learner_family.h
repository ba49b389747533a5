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
    const DataShape narrow = with_columns_of(*parent.report, data);
    mutate(options, narrow, mutation);
    automatic::mutate(derivation, mutation);
    Subset subset = subset_of(*parent.report);
    automatic::mutate(subset, mutation);
    options.name = std::string(type()) + "_" + std::to_string(number);
    derivation = within_memory(derivation, options, narrow, budget);
    return make(std::move(options), derivation, subset, &parent, narrow, budget);
  }

 protected:
  virtual void mutate(Options& options, const DataShape& data, Mutation& mutation) const = 0;
  /// Sets how long it trains, going by how `like` did. That may be null. `data` has the derived features too.
  virtual void fit_to_budget(Options& options, const Trial* like, const DataShape& data,
                             const JobBudget& budget) const = 0;

  /// For choosing how many rows of a long table it gets. Nothing, for a learner that takes them a batch at a time.
  virtual Needs needs(const Options& /*options*/, const DataShape& /*data*/) const { return {}; }

  static Options options_of(const Trial& trial) { return from_setting<Options>(learner_of(trial.report->hparams)); }

  Recipe recipe(int rank, Options options, const Trial* like, const Standing& standing,
                Derivation derivation = underived) const {
    options.name = standing.prefix + (derivation.is_empty() ? "" : "derived_") + options.name;
    return {rank, options.name,
            [=, this, screening = standing.screening, data = standing.data](const JobBudget& budget) {
              return make(options, derivation, screening, like, data, budget);
            }};
  }

  /// For `replay`, given the rehearsal's options with their stopping changed.
  static std::shared_ptr<const Builder> make_replay(Options options, const Trial& rehearsal) {
    options.name += replay_suffix;
    return builder_of(std::move(options), derivation_of(*rehearsal.report), subset_of(*rehearsal.report));
  }

 private:
  static std::shared_ptr<const Builder> builder_of(Options options, Derivation derivation, Subset subset) {
    std::shared_ptr<const Builder> builder = std::make_shared<Learner>(std::move(options));
    if (!derivation.is_empty()) builder = std::make_shared<DerivedFeatures>(builder, derivation);
    return subset.is_everything() ? builder : std::make_shared<SubsetBuilder>(builder, subset);
  }

  std::optional<int> rows_for(const Options& options, Derivation derivation, const DataShape& data,
                              const JobBudget& budget) const {
    if (budget.steps) return std::nullopt;
    return affordable_rows(data, {budget.seconds, budget.bytes}, [&](const DataShape& sample) {
      constexpr double share_for_deriving = 0.3;
      const Needs own = needs(options, widened(sample, derivation));
      const double deriving = seconds_to_derive(sample, derivation, /*searches=*/false);
      return Needs{std::max(own.seconds + deriving, deriving / share_for_deriving),
                   own.bytes + bytes_to_derive(sample, derivation)};
    });
  }

  /// The first features that are found are the best. The others are not worth most of the rows that time would allow.
  Derivation within_memory(Derivation derivation, const Options& options, const DataShape& data,
                           const JobBudget& budget) const {
    constexpr int fewest = 4;
    JobBudget time_alone = budget;
    time_alone.bytes = HUGE_VAL;
    const auto rows = [&](const JobBudget& means) {
      return rows_for(options, derivation, data, means).value_or(static_cast<int>(data.training_rows));
    };
    while (std::max(derivation.formulas, derivation.target_means) >= 2 * fewest &&
           rows(budget) < rows(time_alone) / 2) {
      derivation.formulas /= 2;
      derivation.target_means /= 2;
    }
    return derivation;
  }

  std::shared_ptr<const Builder> make(Options options, Derivation derivation, Subset subset, const Trial* like,
                                      DataShape data, const JobBudget& budget) const {
    subset.rows = rows_for(options, derivation, data, budget);
    if (subset.rows) data = with_rows(data, static_cast<std::size_t>(*subset.rows));
    fit_to_budget(options, like, widened(data, derivation), budget);
    return builder_of(std::move(options), derivation, subset);
  }
};

template <class Derived>
const Family& the_family() {
  static const Derived family;
  return family;
}

}  // namespace adanet::automatic
