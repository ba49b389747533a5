#include "subnetworks/generators/auto.h"

#include <algorithm>
#include <cmath>

#include "adanet/options/declare.h"
#include "subnetworks/generators/auto_networks.h"
#include "subnetworks/generators/auto_trees.h"

namespace adanet {
namespace {

constexpr const char* networks = "dnn";
constexpr const char* boosting = "boosted_trees";
constexpr const char* forests = "forest";

/// Core-seconds that a search with no time limit plans for.
constexpr double nominal_budget = 120;
/// The share of the time after which the best members get longer runs.
constexpr double exploring_share = 0.45;

bool has_stalled(std::span<const double> losses) {
  const std::size_t window = std::max<std::size_t>(12, losses.size() / 2);
  return losses.size() > window && losses.back() > 0.9995 * losses[losses.size() - 1 - window];
}

/// Puts one iteration's candidates together.
class Planner {
 public:
  explicit Planner(const GeneratorContext& context)
      : context_(context),
        data_(context.data),
        trials_(context),
        random_(Random(context.seed).fork("auto").fork(context.iteration)) {
    if (const auto& time = context.budget.time) {
      cores_ = static_cast<double>(time->threads);
      total_ = time->seconds * cores_;
      left_ = time->seconds_left * cores_;
    }
  }

  Builders plan() {
    if (context_.iteration > 0 && left_ < 0.01 * total_) return {};
    if (context_.iteration > 0 && left_ < (1 - exploring_share) * total_) add_longer_runs();
    if (builders_.empty()) add_portfolio();
    while (builders_.size() < candidates_wanted() && add_variation()) {
    }
    return builders_;
  }

 private:
  /// Enough to keep every thread busy.
  std::size_t candidates_wanted() const {
    return std::max<std::size_t>(2, static_cast<std::size_t>(std::ceil(cores_ / static_cast<double>(data_.folds))));
  }

  // In core-seconds. A small share of the budget lets many ideas be tried, but on a large table each needs more.
  double trial_seconds() const {
    const double fair = seconds_for_a_fair_network(data_) * static_cast<double>(data_.folds);
    return std::min(std::clamp(fair, 0.035 * total_, 0.11 * total_), left_ / static_cast<double>(candidates_wanted()));
  }

  // In order of their usual worth. One that does not suit the table, or the time, is passed over.
  void add_portfolio() {
    const double seconds = trial_seconds();
    const Trial* network = trials_.best(networks);
    const Trial* booster = trials_.best(boosting);
    const bool boosting_helps = booster == nullptr || trials_.share(boosting) > 0.05;
    const bool forest_fits = seconds_for_a_fair_forest(data_) * static_cast<double>(data_.folds) < 1.5 * seconds;
    offer<BoostedTrees>(general_boosting(data_), booster, seconds);
    offer<Dnn>(general_network(data_), network, seconds);
    if (boosting_helps) offer<BoostedTrees>(random_boosting(data_), booster, seconds);
    if (data_.numeric_columns > 0) offer<Dnn>(detailed_network(data_), network, seconds);
    if (forest_fits) offer<Forest>(extra_trees(data_), nullptr, seconds);
    offer<Dnn>(smooth_network(data_), network, seconds);
    if (boosting_helps) offer<BoostedTrees>(shallow_boosting(data_), booster, seconds);
  }

  template <class Learner, class Options>
  void offer(Options options, const Trial* like, double seconds) {
    const bool tried = std::ranges::count(context_.all_reports, options.name, &Report::name) > 0;
    if (!tried && builders_.size() < candidates_wanted()) add<Learner>(std::move(options), like, seconds);
  }

  bool add_variation() {
    const Trial* parent = trials_.draw_parent(random_);
    if (parent != nullptr) add_child(*parent, 0.3, trial_seconds());
    return parent != nullptr;
  }

  // Members that the budget held back share what is left, by weight. The rest would gain nothing from more time.
  void add_longer_runs() {
    std::vector<const Trial*> held_back = trials_.members();
    std::erase_if(held_back, [&](const Trial* trial) { return trial->weight < 0.1 || !would_use_more_time(*trial); });
    if (held_back.empty()) return;
    held_back.resize(std::min(held_back.size(), candidates_wanted()));
    double weight = 0;
    for (const Trial* trial : held_back) weight += trial->weight;
    for (const Trial* trial : held_back) {
      const double share = data_.folds == 1 ? 1 / cores_ : trial->weight / weight;
      add_child(*trial, 0.05, 0.9 * left_ * share * std::min(1.0, 1.5 * weight));
    }
  }

  bool would_use_more_time(const Trial& trial) const {
    if (trial.family == forests) return false;
    const double seconds = trial.report->seconds.value_or(0);
    return seconds > 0.4 * trial_seconds() && 1.5 * seconds < left_ &&
           (trial.wanted_more() ||
            (trial.family == boosting && trial.report->hparams["learning_rate"].number() > 0.04));
  }

  void add_child(const Trial& parent, double mutation_chance, double seconds) {
    Mutation mutation(random_, mutation_chance);
    if (parent.family == networks) {
      add_child<Dnn, DnnOptions>(parent, mutation, seconds);
    } else if (parent.family == boosting) {
      add_child<BoostedTrees, BoostedTreesOptions>(parent, mutation, seconds);
    } else {
      add_child<Forest, ForestOptions>(parent, mutation, seconds);
    }
  }

  template <class Learner, class Options>
  void add_child(const Trial& parent, Mutation& mutation, double seconds) {
    auto options = from_setting<Options>(parent.report->hparams);
    mutate(options, data_, mutation);
    options.name = parent.family + "_" + std::to_string(context_.all_reports.size() + builders_.size());
    add<Learner>(std::move(options), &parent, seconds);
  }

  template <class Learner, class Options>
  void add(Options options, const Trial* like, double seconds) {
    const Budget& budget = context_.budget;
    fit_to_effort(options, like, data_,
                  {seconds / static_cast<double>(data_.folds), budget.time.has_value(), budget.max_iteration_steps});
    builders_.push_back(std::make_shared<Learner>(std::move(options)));
  }

  const GeneratorContext& context_;
  const DataShape& data_;
  Trials trials_;
  Random random_;
  double cores_ = 2;
  double total_ = nominal_budget;
  double left_ = nominal_budget;
  Builders builders_;
};

}  // namespace

Builders Auto::generate(const GeneratorContext& context) const {
  return has_stalled(context.ensemble_losses) ? Builders() : Planner(context).plan();
}

}  // namespace adanet
