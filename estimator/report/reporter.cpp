#include "estimator/report/reporter.h"

#include <algorithm>

#include "adanet/base/error.h"
#include "estimator/compact/compact.h"
#include "estimator/report/findings/describe_data.h"
#include "estimator/report/findings/describe_search.h"
#include "estimator/report/findings/diagnose.h"
#include "estimator/report/findings/findings_file.h"
#include "estimator/report/findings/importance.h"
#include "estimator/report/run_page.h"
#include "estimator/spec/private_details.h"
#include "estimator/spec/yaml.h"

namespace adanet {
namespace {

// All else is found again from the search's state.
std::vector<double> earlier_iteration_seconds(const std::filesystem::path& folder) {
  try {
    return reporting::load_findings(folder).iteration_seconds;
  } catch (const InputError&) {
    return {};
  }
}

void add_coverage(const Setting& intervals, std::span<reporting::TargetFindings> targets) {
  targets = targets.first(std::min(targets.size(), reporting::most_charted_targets));
  for (const Setting& described : intervals.items()) {
    const auto target = std::ranges::find(targets, described["target"].text(), &reporting::TargetFindings::name);
    if (target == targets.end()) continue;
    auto& [by_level, by_prediction, widths] = target->coverage;
    for (const Setting& each : described["coverage"].items())
      by_level.add(each["level"].number(), each["covered"].number());
    for (const Setting& fifth : described["fifths"].items()) {
      by_prediction.add(fifth["prediction"].number(), fifth["covered"].number());
      widths.add(fifth["prediction"].number(), fifth["width"].number());
    }
  }
}

}  // namespace

Reporter::Reporter(std::filesystem::path folder, reporting::CurveFinder find_curves, const Spec& spec,
                   const LoadedData& loaded, const RunClock& clock)
    : folder_(std::move(folder)),
      find_curves_(std::move(find_curves)),
      problem_(loaded.problem),
      time_limit_(spec.search.time_limit),
      clock_(clock),
      findings_{.spec = to_yaml(without_folders(to_setting(spec))),
                .data = reporting::describe_data(loaded, spec),
                .deciding_metric = spec.search.evaluator.metric,
                .searched_metric = spec.search.metric.value_or("")} {
  if (clock.earlier_seconds > 0) findings_.iteration_seconds = earlier_iteration_seconds(folder_);
}

void Reporter::after_iteration(const SearchState& state) {
  findings_.iteration_seconds.resize(state.iterations.size(), reporting::unknown);
  findings_.iteration_seconds.back() = clock_.seconds();
  if (!folder_.empty() && clock_.seconds() >= next_write_at_) write(state);
}

void Reporter::write(const SearchState& state) {
  constexpr double share_of_time = 0.002;
  const Stopwatch writing;
  describe_search(problem_, state, find_curves_, findings_);
  save();
  next_write_at_ = clock_.seconds() + writing.seconds() / share_of_time;
}

void Reporter::finish(const SearchState& state, const SearchSummary& summary, const std::atomic<bool>* interrupt) {
  describe_search(problem_, state, find_curves_, findings_);
  findings_.ending = explain(summary.end);
  findings_.test_scores = summary.test_scores.value_or(Scores());
  findings_.is_no_better_than_constant = !summary.beats_constant;
  findings_.is_model_compacted = !summary.model.description[compacted_from].is_null();
  if (const auto [learnt_from, held_out, all] = summary.rows; learnt_from > 0 && learnt_from + held_out < all)
    findings_.rows_learnt_from = learnt_from;
  add_coverage(summary.model.description["intervals"], findings_.targets);
  findings_.importance = reporting::measure_importance(problem_, state.best, importance_deadline().unless(interrupt));
  save();
}

std::string Reporter::page() const { return run_page(findings_); }

// A search may overrun its limit by 5% and half a second, and has spent some of that on its last jobs.
Deadline Reporter::importance_deadline() const {
  const double share = std::max(0.012 * clock_.this_process.seconds(), 0.01);
  return Deadline::in(time_limit_ ? std::min(share, 1.02 * *time_limit_ + 0.2 - clock_.seconds()) : share);
}

void Reporter::save() {
  findings_.seconds = clock_.seconds();
  if (folder_.empty()) return;
  save_findings(findings_, folder_);
  write_run_page(findings_, folder_);
}

}  // namespace adanet
