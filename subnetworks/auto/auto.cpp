#include "subnetworks/auto/auto.h"

#include <algorithm>
#include <cmath>

#include "adanet/options/declare.h"
#include "subnetworks/auto/families/boosting.h"
#include "subnetworks/auto/families/networks.h"
#include "subnetworks/trees/builders.h"

namespace adanet {
namespace {

constexpr const char* networks = "dnn";
constexpr const char* boosting = "boosted_trees";
constexpr const char* forests = "forest";

/// Core-seconds that a search with no time limit plans for.
constexpr double nominal_budget = 120;
/// The share of the time after which the best members get longer runs.
constexpr double exploring_share = 0.45;
/// From this many logits, a tree's cost and size put networks first.
constexpr std::size_t many_logits = 10;
/// A fold that holds out fewer rows than this picks its best step largely by luck.
constexpr std::size_t few_heldout_rows = 500;
/// On a noisy target, networks pass their best well before this many steps.
constexpr std::int64_t steps_of_a_clean_target = 120;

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
    add_replays();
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

  /// Whether each job of a trial could have about this many seconds.
  bool affords(double seconds) const { return seconds * static_cast<double>(data_.folds) < 1.5 * trial_seconds(); }

  // A fold that goes back to its own best step flatters its held-out outputs, and the mixture then favours the luckiest
  // candidates. Where that matters and time allows, a rehearsal finds the steps and a replay takes them in every fold.
  bool rehearses() const {
    const Budget& budget = context_.budget;
    const double fair = seconds_for_a_fair_network(data_) * static_cast<double>(data_.folds);
    return data_.folds > 1 && data_.heldout_rows < few_heldout_rows && total_ > 30 * fair &&
           !budget.max_iteration_steps && budget.iterations.value_or(10) >= 10;
  }

  // In order of their usual worth. One that does not suit the table, or the time, is passed over.
  void add_portfolio() {
    const Trial* network = trials_.best(networks);
    const Trial* booster = trials_.best(boosting);
    const auto offer_boosting = [&](const BoostedTreesOptions& options) {
      const bool helps = booster == nullptr || trials_.share(boosting) > 0.05;
      if (helps && affords(seconds_for_fair_boosting(options, data_))) offer<BoostedTrees>(options, booster);
    };
    if (data_.logits_dimension >= many_logits) {
      offer<Dnn>(general_network(data_), network);
      offer<Dnn>(smooth_network(data_), network);
    } else if (!affords(seconds_for_fair_boosting(random_boosting(data_), data_))) {
      offer<BoostedTrees>(general_boosting(data_), booster);
    }
    offer_boosting(random_boosting(data_));
    offer<Dnn>(general_network(data_), network);
    offer_boosting(general_boosting(data_));
    if (data_.numeric_columns > 0) offer<Dnn>(detailed_network(data_), network);
    if (affords(seconds_for_a_fair_forest(data_))) offer<Forest>(extra_trees(), nullptr);
    offer<Dnn>(smooth_network(data_), network);
    if (data_.numeric_columns > 1) offer_boosting(generated_boosting(data_));
    if (network != nullptr && network->report->best_steps >= steps_of_a_clean_target)
      offer<Dnn>(exact_network(data_), nullptr);
    offer_boosting(shallow_boosting(data_));
  }

  template <class Learner, class Options>
  void offer(Options options, const Trial* like) {
    const bool tried = std::ranges::count(context_.all_reports, options.name, &Report::name) > 0 ||
                       std::ranges::count(builders_, options.name, &Builder::name) > 0;
    if (!tried && builders_.size() < candidates_wanted()) add<Learner>(std::move(options), like, trial_seconds());
  }

  // They go first, because they are the surer use of the time.
  void add_replays() {
    for (const Trial& trial : trials_.all()) {
      if (trial.report->iteration_number + 1 != context_.iteration || !trial.overshot()) continue;
      if (trial.family == networks) add_replay<Dnn, DnnOptions>(trial);
      if (trial.family == boosting) add_replay<BoostedTrees, BoostedTreesOptions>(trial);
    }
  }

  template <class Learner, class Options>
  void add_replay(const Trial& rehearsal) {
    auto options = from_setting<Options>(rehearsal.report->hparams);
    replay(options, rehearsal);
    options.name += replay_suffix;
    builders_.insert(builders_.begin(), std::make_shared<Learner>(std::move(options)));
  }

  bool add_variation() {
    const Trial* parent = trials_.draw_parent(random_);
    if (parent != nullptr) add_child(*parent, 0.4, trial_seconds());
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
      add_child(*trial, 0.05, (rehearses() ? 0.45 : 0.9) * left_ * share * std::min(1.0, 1.5 * weight));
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
    fit_to_effort(
        options, like, data_,
        {seconds / static_cast<double>(data_.folds), budget.time.has_value(), budget.max_iteration_steps, rehearses()});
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

void Auto::check(const Problem& problem) const { trees::require_tree_count("the auto generator", {}, problem); }

std::vector<std::string> Auto::advice(const Problem& problem) const {
  if (!problem.schema.image) return {};
  return {
      "the auto generator takes pixels for columns; a `cnn` in a pool usually does better on images (adanet options "
      "cnn)"};
}

}  // namespace adanet
