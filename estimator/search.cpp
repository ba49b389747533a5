#include "estimator/search.h"

#include "adanet/base/machine.h"
#include "adanet/base/parallel.h"
#include "estimator/assemble.h"
#include "estimator/evaluate_model.h"
#include "estimator/load_problem.h"
#include "estimator/run_folder.h"

namespace adanet {
namespace {

/// Keeps back enough of the time limit for all that follows the last candidate's training.
class TimeKeeper {
 public:
  TimeKeeper(const SearchRequest& request, const LoadedData& loaded)
      : limit_(request.spec.search.time_limit),
        end_(limit_ ? Deadline::in(*limit_ - request.clock.seconds()) : Deadline()),
        test_rows_(loaded.test ? loaded.test->rows() : 0),
        heldout_values_(
            static_cast<double>(loaded.problem.splits.judged().count * (loaded.problem.head->logits_dimension() + 3))) {
  }

  Allowance allowance(const Estimator& estimator, double saving_seconds) const {
    if (!limit_) return {};
    const SearchState& state = estimator.state();
    double seconds_per_row = 0;
    for (const Member& member : state.best.ensemble.members) seconds_per_row += state.seconds_per_row.at(member->name);
    const double testing = seconds_per_row * static_cast<double>(test_rows_) / static_cast<double>(thread_count());
    constexpr double seconds_per_value = 1.5e-7;  // to write a held-out prediction, or to mix it for the first time
    const double reserve = 1.3 * (estimator.mixing_seconds() + saving_seconds) + testing +
                           seconds_per_value * heldout_values_ * (state.iterations.empty() ? 2 : 1);
    return {.deadline = end_.earlier_by(reserve), .grace_seconds = 0.02 * *limit_ + 0.2, .later_rows = test_rows_};
  }

 private:
  std::optional<double> limit_;
  Deadline end_;
  std::size_t test_rows_;
  double heldout_values_;
};

SearchSummary run(const SearchRequest& request, const Registry& registry, Observer& observer) {
  Spec spec = request.spec;
  Components components = make_components(spec, registry);
  const RunFolder folder(request.folder, request.overwrite);
  const LoadedData loaded = load_problem(spec, registry);
  const Problem& problem = loaded.problem;
  spec.validation = loaded.validation;
  spec.head.setting = problem.schema.head;
  Estimator estimator(problem, std::move(components), spec.search, spec.seed, observer);
  const SearchState& state = estimator.state();

  SearchSummary summary{.model_path = folder.model_path(), .seconds = {.reading = request.clock.seconds()}};
  folder.start(spec);
  observer.on_start(problem, spec);
  for (const std::string& notice : loaded.notices) observer.on_warning(notice);

  const TimeKeeper time(request, loaded);
  double saving_seconds = 0;
  std::optional<SearchEnd> end;
  while (!(end = estimator.next(time.allowance(estimator, saving_seconds)))) {
    const Stopwatch saving;
    folder.write_history(state);
    if (state.iterations.back().kept_previous()) continue;
    folder.write_model(assemble_model(problem, state));
    saving_seconds = saving.seconds();
  }
  summary.seconds.searching = request.clock.seconds() - summary.seconds.reading;
  if (state.iterations.empty()) {
    observer.on_warning("the time limit was too short to train anything, so the model is the constant predictor");
  }
  summary.model = assemble_model(problem, state);
  // Its description tells of the iterations that changed nothing, too.
  if (state.iterations.empty() || state.iterations.back().kept_previous()) folder.write_model(summary.model);
  folder.write_history(state);
  folder.write_heldout_predictions(problem, loaded.lines, state.best.logits);

  summary.end = *end;
  summary.iterations = state.iterations.size();
  summary.candidates = state.reports.size();
  summary.beats_constant = estimator.evaluator().clearly_beats(state.best, estimator.evaluator().constant());
  if (Notices none; loaded.test) summary.test_scores = evaluate(summary.model, *loaded.test, registry, none);
  summary.seconds.total = request.clock.seconds();
  return summary;
}

}  // namespace

SearchSummary search(const SearchRequest& request, const Registry& registry, Observer& observer) {
  const auto& threads = request.spec.search.threads;
  SearchSummary summary;
  with_threads(threads ? static_cast<std::size_t>(*threads) : available_cores(),
               [&] { summary = run(request, registry, observer); });
  return summary;
}

}  // namespace adanet
