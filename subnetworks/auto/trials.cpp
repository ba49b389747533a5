#include "subnetworks/auto/trials.h"

#include <algorithm>
#include <climits>
#include <cmath>

#include "subnetworks/job/names.h"

namespace adanet::automatic {

Trials::Trials(const GeneratorContext& context, const Families& families) {
  std::size_t first_to_derive = context.iteration;
  for (const Report& report : context.all_reports) {
    const auto family = std::ranges::find_if(families, [&](const Family* each) { return each->owns(report); });
    if (!report.failure.empty() || family == families.end()) continue;
    const Subset subset = subset_of(report);
    const DataShape seen = with_rows(with_columns_of(report, context.data), subset.rows.value_or(INT_MAX));
    Trial trial{
        .report = &report,
        .family = *family,
        .loss = loss_in(context.metric, report),
        .weight = std::abs(
            context.previous_ensemble.weight_of(subnetwork_name(report.iteration_number, report.name)).value_or(0)),
        .data = widened(seen, derivation_of(report))};
    const auto rehearsal = std::ranges::find(
        trials_, report.name, [](const Trial& earlier) { return earlier.report->name + std::string(replay_suffix); });
    if (rehearsal != trials_.end()) {
      rehearsal->loss = std::min(rehearsal->loss, trial.loss);
      rehearsal->weight += trial.weight;
      continue;
    }
    const Derivation derivation = derivation_of(report);
    if (!derivation.is_empty()) first_to_derive = std::min(first_to_derive, report.iteration_number);
    if (report.seconds) {
      const double job = *report.seconds / static_cast<double>(context.data.folds);
      // Candidates on all the rows share the first one's search.
      const bool is_first = report.iteration_number == first_to_derive;
      const double preparing = seconds_to_derive(seen, derivation, is_first || subset.rows) +
                               (subset.columns && report.iteration_number == 0 ? seconds_to_screen(context.data) : 0);
      trial.seconds_per_step = std::max(job - preparing, job / 2) / static_cast<double>(report.steps);
    }
    trials_.push_back(trial);
  }
}

const Trial* Trials::best(const Family* family) const {
  const Trial* best = nullptr;
  for (const Trial& trial : trials_) {
    if (trial.family == family && (best == nullptr || trial.loss < best->loss)) best = &trial;
  }
  return best;
}

double Trials::share(const Family* family) const {
  double own = 0;
  double total = 0;
  for (const Trial& trial : trials_) {
    total += trial.weight;
    if (trial.family == family) own += trial.weight;
  }
  return total > 0 ? own / total : 0;
}

const Trial* Trials::draw_parent(Random& random) const {
  if (trials_.empty()) return nullptr;
  // Beside weights that sum to about 1. It keeps a family that has lost so far from dying out.
  constexpr double merit_of_being_best = 0.08;
  constexpr double merit_of_any = 1e-9;
  // Each trial runs a race at a speed of its merit, and wins in proportion to it.
  const auto finishing_time = [&](const Trial& trial) {
    const double merit = trial.weight + (&trial == best(trial.family) ? merit_of_being_best : merit_of_any);
    return -std::log(1 - random.uniform()) / merit;
  };
  std::vector<double> times(trials_.size());
  std::ranges::transform(trials_, times.begin(), finishing_time);
  return &trials_[static_cast<std::size_t>(std::ranges::min_element(times) - times.begin())];
}

std::vector<const Trial*> Trials::members() const {
  std::vector<const Trial*> weighted;
  for (const Trial& trial : trials_) {
    if (trial.weight > 0) weighted.push_back(&trial);
  }
  std::ranges::stable_sort(weighted, std::greater(), &Trial::weight);
  return weighted;
}

}  // namespace adanet::automatic
