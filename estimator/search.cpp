#include "estimator/search.h"

#include <fmt/format.h>

#include <utility>

#include "adanet/base/error.h"
#include "adanet/base/parallel.h"
#include "adanet/base/thrown.h"
#include "adanet/loop/csv_sink.h"
#include "adanet/system/machine.h"
#include "estimator/checkpoints/resumed_problem.h"
#include "estimator/cluster/workers.h"
#include "estimator/finish/evaluate_model.h"
#include "estimator/folder/run_files.h"
#include "estimator/folder/watchers.h"
#include "estimator/iteration/assemble.h"
#include "estimator/iteration/describe.h"
#include "estimator/iteration/time_keeper.h"
#include "estimator/search_extras.h"
#include "estimator/store/run_records.h"

namespace adanet {
namespace {

Setting limits_of(const SearchSpec& search) {
  const Setting all = to_setting(search);
  return Setting::List{all["time_limit"], all["max_iterations"], all["patience"]};
}

RoundMetrics describe_round(const SearchState& state) {
  const IterationRecord& record = state.iterations.back();
  return {{"iteration", record.iteration},
          {"global_step", record.global_step},
          {"ensemble", state.best.ensemble.name},
          {"members", state.best.ensemble.members.size()},
          {"changed", record.kept_previous() ? 0 : 1}};
}

class ObserverSink final : public MetricSink {
 public:
  explicit ObserverSink(Observer& observer) : observer_(observer) {}

  void release(std::int64_t round, const RoundMetrics& metrics) override { observer_.on_round(round, metrics); }

 private:
  Observer& observer_;
};

/// One process's work on a run folder: the estimator on the training loop, with one round for each iteration.
class Run {
 public:
  /// Finds every fault of the spec, the data or the folder, and writes nothing.
  Run(const SearchRequest& request, const Registry& registry, Observer& observer, const SearchExtras& extras)
      : request_(request),
        registry_(registry),
        observer_(observer),
        spec_(request.spec),
        folder_(request.folder, request.overwrite),
        checkpoints_(folder_.path() / run_files::checkpoints, [this](const std::string& message) { warn(message); }) {
    if (auto config = debug::config_from_environment()) spec_.debug = std::move(config);
    Components components = make_components(spec_, registry);
    if (const std::optional<RunIdentity> stored = find_earlier_run()) {
      load_as_before(*stored, extras);
    } else {
      load_afresh(extras);
    }
    spec_ = settled(spec_, loaded_);
    identity_ = identify_run(spec_, problem());
    advice_ = components.generator->advice(problem());
    loaded_.problem.max_iteration_steps = spec_.search.max_iteration_steps;
    estimator_.emplace(problem(), std::move(components), spec_.search, spec_.seed, observer);
    watchers_.emplace(spec_, folder_.path(), problem(), *estimator_);
    if (workers_) workers_->await(identity_);
    reading_seconds_ = request.clock.seconds();
  }

  SearchSummary finish() {
    for (const std::string& notice : folder_.open()) warn(notice);
    if (starts_again_) {
      warn("this release reads the table otherwise than the run's checkpoints did, so the search starts again");
      checkpoints_.clear();
    }
    checkpoints_.begin(identity_, problem().splits.folds.size(), request_.clock);
    observer_.on_start(problem(), spec_);
    for (const std::string& notice : loaded_.notices) warn(notice);
    for (const std::string& advice : advice_) warn(advice);
    if (auto summary = recall()) return std::move(*summary);

    RunRecords records(folder_, spec_, loaded_, checkpoints_);
    try {
      return search_to_the_end(records);
    } catch (const Interrupted&) {
      records.note_interruption();
      throw;
    } catch (...) {
      records.note_failure(thrown_message());
      throw;
    }
  }

 private:
  const Problem& problem() const { return loaded_.problem; }

  void warn(const std::string& message) const {
    estimator_ ? estimator_->warn(message) : observer_.on_warning(message);
  }

  std::optional<RunIdentity> find_earlier_run() {
    if (!folder_.has_run()) return std::nullopt;
    std::optional<RunIdentity> stored = checkpoints_.look();
    if (!stored && folder_.has_model()) {
      throw InputError(fmt::format(
          "{} has a model, but no checkpoint that can be read; choose another --out, or start again with --overwrite",
          folder_.path().string()));
    }
    return stored;
  }

  void load_afresh(const SearchExtras& extras) {
    if (extras.cluster != nullptr) workers_.emplace(*extras.cluster, spec_);  // They read while this rank does.
    const std::optional<double>& limit = spec_.search.time_limit;
    const Deadline deadline =
        limit ? Deadline::in(*limit + grace_seconds(*limit) - request_.clock.seconds()) : Deadline();
    try {
      loaded_ = load_problem(spec_, registry_, {.training = extras.training, .deadline = deadline});
    } catch (const OutOfTime&) {
      throw InputError(fmt::format("the time limit of {:g} s ran out while the data was being read; raise --time-limit",
                                   limit.value_or(0)));
    }
  }

  // No deadline applies, since the work that the run has stored is lost without its rows.
  void load_as_before(const RunIdentity& stored, const SearchExtras& extras) {
    keep_picked_method(stored, spec_.validation);
    ResumedProblem resumed = resume_problem(folder_.path(), checkpoints_, stored, spec_, registry_, extras.training);
    loaded_ = std::move(resumed.loaded);
    starts_again_ = !resumed.suits_checkpoints;
    if (extras.cluster != nullptr) workers_.emplace(*extras.cluster, spec_, loaded_.basis);
    if (stored.plugins_hash != hash_of_plugins(spec_))
      warn("the plugins are not the ones that this run began with; --overwrite trains everything again");
  }

  /// The summary of a run that has already ended under these limits.
  std::optional<SearchSummary> recall() {
    const RunProgress& progress = checkpoints_.progress();
    if (!progress.end || progress.limits != limits_of(spec_.search)) return std::nullopt;
    const auto saved = checkpoints_.load_latest();
    if (!saved || !progress.end) return std::nullopt;  // Falling back from damage forgets the end.

    SearchSummary summary = summarize(saved->state, assemble_model(problem(), saved->state), *progress.end);
    if (!folder_.has_whole_model()) {
      warn("the model file was missing or damaged, and has been written again from the checkpoints");
      folder_.write_model(summary.model);
    }
    summary.was_finished = true;
    summary.seconds.total = summary.seconds.earlier = checkpoints_.clock().earlier_seconds;
    amend_records(folder_, spec_, problem(), saved->state, summary);
    return summary;
  }

  SearchSummary search_to_the_end(RunRecords& records) {
    // A run that had ended plans its next iteration anew.
    if (RunProgress& progress = checkpoints_.progress(); std::exchange(progress.end, std::nullopt))
      progress.planned_time.reset();
    checkpoints_.save_basis(loaded_.basis);
    records.begin();
    const SearchState state = run_loop(records);
    if (state.iterations.empty())
      warn("the time limit was too short to train anything, so the model is the constant predictor");
    SearchSummary summary = summarize(state, records.write_results(state), end_);
    records.finish(state, summary, request_.interrupt);
    checkpoints_.progress().end = end_;
    checkpoints_.save_progress(true);

    const double own = request_.clock.seconds();
    const double earlier = checkpoints_.clock().earlier_seconds;
    summary.seconds = {reading_seconds_, own - reading_seconds_, earlier + own, earlier};
    return summary;
  }

  SearchState run_loop(RunRecords& records) {
    estimator_->set_environment({.services = watchers_->added_to({.assets = folder_.path() / run_files::assets}),
                                 .store = &checkpoints_.jobs(),
                                 .checkpoint_seconds = spec_.search.checkpoint_seconds,
                                 .on_stored = [this] { checkpoints_.save_progress(false); },
                                 .workers = workers_ ? &*workers_ : nullptr});

    CsvSink csv(folder_.path() / run_files::metrics);
    ObserverSink observer(observer_);
    // Every round trains on the same rows, so all that the loop selects for one is its number.
    return run_training_loop(TrainingLoop<SearchState, std::int64_t>{
        .process = {[this] { return estimator_->initialize(); },
                    [&](SearchState& state, std::int64_t /*round*/) { return run_round(state, records); }},
        .select_data = std::identity(),
        .evaluate = [](const SearchState& state,
                       std::int64_t /*round*/) { return describe(state.best.scores).entries(); },
        .state_manager = &checkpoints_,
        .sinks = {&csv, &*watchers_, &observer}});
  }

  std::optional<RoundMetrics> run_round(SearchState& state, RunRecords& records) {
    // How much time is left is known only once a state has been loaded.
    if (const RunClock& clock = checkpoints_.clock(); !time_) {
      time_.emplace(spec_.search.time_limit, clock.seconds(), loaded_);
      if (clock.earlier_seconds > 0) observer_.on_resume(state.iterations.size(), clock.earlier_seconds);
    }
    records.before_iteration(state);
    const Allowance allowance = plan(state, time_->allowance(state, records.saving_seconds()));
    if (workers_) workers_->begin_iteration(state, allowance.planned_time, checkpoints_.jobs(), folder_.path());
    try {
      if (const auto end = estimator_->next(state, allowance)) {
        end_ = *end;
        checkpoints_.catch_up(state);
        return std::nullopt;
      }
    } catch (const Interrupted&) {
      checkpoints_.catch_up(state);
      checkpoints_.save_progress(true);
      records.abandon_iteration(state);
      throw;
    }
    watchers_->after_iteration(state);
    records.after_iteration(state);
    return describe_round(state);
  }

  // A resumed iteration gets the budget that it first had, so that the same candidates find their finished jobs.
  Allowance plan(const SearchState& state, Allowance allowance) {
    RunProgress& progress = checkpoints_.progress();
    if (progress.iteration == state.iterations.size() && progress.planned_time) {
      allowance.has_finished_jobs = checkpoints_.jobs().has_results(progress.iteration);
      if (allowance.has_finished_jobs || progress.limits == limits_of(spec_.search))
        allowance.planned_time = progress.planned_time;
    }
    // Mixing what has finished gets its grace, however long reading took.
    if (allowance.has_finished_jobs && allowance.deadline.passed()) allowance.deadline = Deadline::in(0);
    allowance.deadline = allowance.deadline.unless(request_.interrupt);
    allowance.planned_time = estimator_->time_budget(allowance);
    progress = {.iteration = state.iterations.size(),
                .planned_time = allowance.planned_time,
                .limits = limits_of(spec_.search)};
    checkpoints_.save_progress(true);
    return allowance;
  }

  SearchSummary summarize(const SearchState& state, Model model, SearchEnd end) const {
    const Evaluator& evaluator = estimator_->evaluator();
    SearchSummary summary{.model = std::move(model),
                          .model_path = folder_.model_path(),
                          .end = end,
                          .iterations = state.iterations.size(),
                          .candidates = state.reports.size(),
                          .beats_constant = evaluator.clearly_beats(state.best, evaluator.constant())};
    if (Notices none; loaded_.test) summary.test_scores = evaluate(summary.model, *loaded_.test, registry_, none);
    return summary;
  }

  const SearchRequest& request_;
  const Registry& registry_;
  Observer& observer_;
  Spec spec_;
  RunFolder folder_;
  Checkpoints checkpoints_;
  LoadedData loaded_;
  std::vector<std::string> advice_;
  RunIdentity identity_;
  bool starts_again_ = false;
  std::optional<Estimator> estimator_;
  std::optional<Watchers> watchers_;
  std::optional<Workers> workers_;
  std::optional<TimeKeeper> time_;
  SearchEnd end_ = SearchEnd::time_limit;
  double reading_seconds_ = 0;
};

}  // namespace

SearchSummary search(const SearchRequest& request, const Registry& registry, Observer& observer,
                     const SearchExtras& extras) {
  const auto& threads = request.spec.search.threads;
  const std::size_t usable = extras.cluster == nullptr ? available_cores() : extras.cluster->threads_for_rank();
  SearchSummary summary;
  with_threads(threads ? threads_that_fit(static_cast<std::size_t>(*threads)) : usable,
               [&] { summary = Run(request, registry, observer, extras).finish(); });
  return summary;
}

SearchSummary search(const SearchRequest& request, const Registry& registry, Observer& observer) {
  return search(request, registry, observer, {});
}

}  // namespace adanet
