#include "subnetworks/auto/families/trials.h"

#include <algorithm>
#include <cmath>

#include "subnetworks/job/names.h"

namespace adanet {

bool Trial::wanted_more() const {
  return report->stop_reason != "patience" && 10 * report->best_steps > 7 * report->steps;
}

bool Trial::overshot() const { return !report->hparams["restore_best"].flag() && !wanted_more(); }

Trials::Trials(const GeneratorContext& context) {
  for (const Report& report : context.all_reports) {
    if (!report.failure.empty()) continue;
    Trial trial{
        .report = &report,
        .family = report.hparams["type"].to_string(),
        .loss = find_score(report.metrics, "average_loss").value,
        .weight = std::abs(
            context.previous_ensemble.weight_of(subnetwork_name(report.iteration_number, report.name)).value_or(0))};
    const auto rehearsal = std::ranges::find(
        trials_, report.name, [](const Trial& earlier) { return earlier.report->name + std::string(replay_suffix); });
    if (rehearsal != trials_.end()) {
      rehearsal->loss = std::min(rehearsal->loss, trial.loss);
      rehearsal->weight += trial.weight;
      continue;
    }
    if (report.seconds) {
      trial.seconds_per_step =
          *report.seconds / static_cast<double>(context.data.folds) / static_cast<double>(report.steps);
    }
    trials_.push_back(std::move(trial));
  }
}

const Trial* Trials::best(std::string_view family) const {
  const Trial* best = nullptr;
  for (const Trial& trial : trials_) {
    if (trial.family == family && (best == nullptr || trial.loss < best->loss)) best = &trial;
  }
  return best;
}

double Trials::share(std::string_view family) const {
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
  // Each trial runs a race at a speed of its merit, and wins in proportion to it.
  const auto finishing_time = [&](const Trial& trial) {
    const double merit = trial.weight + (&trial == best(trial.family) ? 0.08 : 1e-9);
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

void Effort::limit(Stopping& stopping, double wanted) const {
  stopping.max_steps = steps.value_or(std::max<std::int64_t>(1, std::llround(wanted)));
  if (timed && !steps) stopping.max_seconds = 1.25 * seconds;
  stopping.restore_best = !rehearsal;
}

void stop_at_best(Stopping& stopping, const Trial& rehearsal) {
  stopping = {.max_steps = std::max<std::int64_t>(1, rehearsal.report->best_steps), .patience = 0};
}

void Mutation::scale(double& value, double factor, double low, double high) {
  if (!happens()) return;
  const double scaled = std::clamp(std::max(value, low) * random_.log_uniform(1 / factor, factor), low, high);
  const double precision = std::pow(10, 1 - std::floor(std::log10(scaled)));
  value = std::round(scaled * precision) / precision;  // two digits read better in reports
}

void Mutation::scale(int& value, double factor, int low, int high) {
  double real = value;
  scale(real, factor, low, high);
  value = static_cast<int>(std::lround(real));
}

}  // namespace adanet
