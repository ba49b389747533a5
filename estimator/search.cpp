#include "estimator/search.h"

#include <fmt/format.h>
#include <utility>
#include "adanet/base/error.h"
#include "adanet/base/machine.h"
#include "adanet/base/parallel.h"
#include "adanet/loop/csv_sink.h"
#include "estimator/assemble.h"
#include "estimator/checkpoints.h"
#include "estimator/cluster/workers.h"
#include "estimator/describe.h"
#include "estimator/evaluate_model.h"
#include "estimator/lineage/lineage.h"
#include "estimator/report/reporter.h"
#include "estimator/run_folder.h"
#include "estimator/time_keeper.h"
#include "estimator/watchers.h"

namespace adanet {
namespace {

Setting limits_of(const SearchSpec& search) {
  const Setting all = to_setting(search);
  return Setting::List{all["time_limit"], all["max_iterations"], all["patience"]};
}

// The method that the run picked suited its first time limit, and must outlast a change of that.
void keep_picked_method(ValidationSpec& validation, const Setting& stored) {
  if (validation.none || validation.folds || validation.holdout || validation.file || validation.fold_column) return;
  if (stored["folds"].is_integer()) validation.folds = static_cast<int>(stored["folds"].integer());
  if (stored["holdout"].is_number()) validation.holdout = stored["holdout"].number();
}

RoundMetrics describe_round(const SearchState& state) {
  const IterationRecord& record = state.iterations.back();
  return {{"iteration", record.iteration},
          {"global_step", record.global_step},
          {"ensemble", state.best.ensemble.name},
          {"members", state.best.ensemble.members.size()},
          {"changed", record.kept_previous() ? 0 : 1}};
}

/// One process's work on a run folder: the estimator on the training loop, with one round for each iteration.
class Run {
 public:
  /// Finds every fault of the spec, the data or the folder, and writes nothing.
  Run(const SearchRequest& request, const Registry& registry, Observer& observer)
      : request_(request),
        registry_(registry),
        observer_(observer),
        spec_(request.spec),
        folder_(request.folder, request.overwrite),
        checkpoints_(folder_.checkpoints_path(), [this](const std::string& message) { warn(message); }) {
    if (auto config = debug::config_from_environment()) spec_.debug = std::move(config);
    Components components = make_components(spec_, registry);
    const std::optional<RunIdentity> stored = find_earlier_run();
    if (stored) keep_picked_method(spec_.validation, stored->spec["validation"]);
    if (request.cluster != nullptr) workers_.emplace(*request.cluster, spec_);
    loaded_ = request.load(spec_, registry);
    spec_.validation = loaded_.validation;
    spec_.head.setting = problem().schema.head;
    identity_ = identify_run(spec_, problem());
    if (stored) check_is_same_run(*stored);
    estimator_ = std::make_unique<Estimator>(problem(), std::move(components), spec_.search, spec_.seed, observer);
    watchers_.emplace(spec_, folder_.path(), problem(), *estimator_);
    if (workers_) workers_->await(identity_);
    reading_seconds_ = request.clock.seconds();
  }

  SearchSummary finish() {
    for (const std::string& notice : folder_.open()) warn(notice);
    checkpoints_.begin(identity_, problem().splits.folds.size(), request_.clock);
    observer_.on_start(problem(), spec_);
    for (const std::string& notice : loaded_.notices) warn(notice);
    if (problem().schema.image && spec_.generator.setting["type"].text() == "auto") {
      warn(
          "the auto generator takes pixels for columns; a `cnn` in a pool usually does better on images (adanet "
          "options cnn)");
    }

    RunProgress& progress = checkpoints_.progress();
    const bool is_over =
        progress.end && progress.limits == limits_of(spec_.search) && std::filesystem::exists(folder_.model_path());
    if (is_over) {
      const auto saved = checkpoints_.load_latest();
      if (saved && progress.end) return recall(saved->state);
    }
    progress.end.reset();
    return search_with_lineage();
  }

 private:
  const Problem& problem() const { return loaded_.problem; }

  void warn(const std::string& message) const {
    estimator_ ? estimator_->warn(message) : observer_.on_warning(message);
  }

  double total_seconds() const { return checkpoints_.earlier_seconds() + request_.clock.seconds(); }

  // A finished run may be asked again with another test table or other notes, which only its records show.
  SearchSummary recall(const SearchState& state) {
    SearchSummary summary = summarize(state, assemble_model(problem(), state), true);
    LineageWriter lineage(folder_.path(), spec_, problem());
    lineage.update(state);
    if (summary.test_scores) lineage.add_test_scores(*summary.test_scores);
    if (lineage.has_news()) {
      folder_.write_spec(spec_);
      lineage.write(RunStatus::finished, summary.seconds.total);
    }
    return summary;
  }

  SearchSummary search_with_lineage() {
    LineageWriter& lineage = lineage_.emplace(folder_.path(), spec_, problem());
    lineage.write(RunStatus::running, total_seconds());
    try {
      reporter_.emplace(folder_.path(), spec_, loaded_, request_.clock, checkpoints_.earlier_seconds());
      const SearchState state = run_loop();
      lineage.update(state);
      SearchSummary summary = summarize(state, write_results(state), false);
      if (summary.test_scores) lineage.add_test_scores(*summary.test_scores);
      lineage.write(RunStatus::finished, summary.seconds.total);
      checkpoints_.progress().end = end_;
      checkpoints_.save_progress(true);
      return summary;
    } catch (const Interrupted&) {
      lineage.write(RunStatus::interrupted, total_seconds());
      throw;
    } catch (const std::exception& error) {
      lineage.write_failure(total_seconds(), error.what());
      throw;
    }
  }

  std::optional<RunIdentity> find_earlier_run() {
    if (!folder_.has_run()) return std::nullopt;
    std::optional<RunIdentity> stored = checkpoints_.look();
    if (!stored && std::filesystem::exists(folder_.model_path())) {
      throw InputError(fmt::format(
          "{} has a model, but no checkpoint that can be read; choose another --out, or start again with --overwrite",
          folder_.path().string()));
    }
    return stored;
  }

  void check_is_same_run(const RunIdentity& stored) const {
    const std::vector<std::string> found = differences(stored, identity_, registry_);
    if (found.empty() && stored.plugins_hash != identity_.plugins_hash)
      warn("the plugins are not the ones that this run began with; --overwrite trains everything again");
    if (found.empty()) return;
    throw InputError(fmt::format("{} holds a different run; choose another --out, or replace it with --overwrite\n  {}",
                                 folder_.path().string(), fmt::join(found, "\n  ")));
  }

  SearchState run_loop() {
    folder_.write_spec(spec_);
    estimator_->set_environment({.services = watchers_->added_to({.assets = folder_.assets_path()}),
                                 .store = &checkpoints_.jobs(),
                                 .checkpoint_seconds = spec_.search.checkpoint_seconds,
                                 .on_stored = [this] { checkpoints_.save_progress(false); },
                                 .workers = workers_ ? &*workers_ : nullptr});

    CsvSink csv(folder_.metrics_path());
    // Every round trains on the same rows, so all that the loop selects for one is its number.
    return run_training_loop(TrainingLoop<SearchState, std::int64_t>{
        .process = {[this] { return estimator_->initialize(); },
                    [&](SearchState& state, std::int64_t /*round*/) { return run_round(state); }},
        .select_data = std::identity(),
        .evaluate = [](const SearchState& state,
                       std::int64_t /*round*/) { return describe(state.best.scores).entries(); },
        .state_manager = &checkpoints_,
        .sinks = {&csv, &*watchers_, &observer_}});
  }

  std::optional<RoundMetrics> run_round(SearchState& state) {
    // How much time is left is known only once a state has been loaded.
    if (!time_) {
      time_.emplace(spec_.search.time_limit, total_seconds(), loaded_);
      if (checkpoints_.earlier_seconds() > 0)
        observer_.on_resume(state.iterations.size(), checkpoints_.earlier_seconds());
    }
    lineage_->update(state);
    const Allowance allowance = plan(state, *time_);
    if (workers_) workers_->begin_iteration(state, allowance.planned_time, checkpoints_.jobs(), folder_.path());
    try {
      end_ = estimator_->next(state, allowance);
    } catch (const Interrupted&) {
      checkpoints_.save_progress(true);
      if (!std::filesystem::exists(folder_.model_path())) folder_.write_model(assemble_model(problem(), state));
      reporter_->write(state);
      throw;
    }
    if (end_) return std::nullopt;
    const Stopwatch saving;
    watchers_->after_iteration(state);
    folder_.write_history(state);
    // A run that is making up for damaged checkpoints leaves its earlier model until it has caught up.
    const std::size_t reached = checkpoints_.iterations_reached();
    model_is_current_ = state.iterations.size() == reached ||
                        (state.iterations.size() > reached && !state.iterations.back().kept_previous());
    if (model_is_current_) {
      folder_.write_model(assemble_model(problem(), state));
      saving_seconds_ = saving.seconds();
    }
    reporter_->after_iteration(state);
    return describe_round(state);
  }

  // A resumed iteration gets the budget that it first had, so that the same candidates find their finished jobs.
  Allowance plan(const SearchState& state, const TimeKeeper& time) {
    Allowance allowance = time.allowance(state, saving_seconds_);
    allowance.deadline = allowance.deadline.unless(request_.interrupt);
    RunProgress& progress = checkpoints_.progress();
    if (progress.iteration == state.iterations.size() && progress.limits == limits_of(spec_.search))
      allowance.planned_time = progress.planned_time;
    allowance.planned_time = estimator_->time_budget(allowance);
    progress = {.iteration = state.iterations.size(),
                .planned_time = allowance.planned_time,
                .limits = limits_of(spec_.search)};
    checkpoints_.save_progress(true);
    return allowance;
  }

  Model write_results(const SearchState& state) {
    if (state.iterations.empty())
      warn("the time limit was too short to train anything, so the model is the constant predictor");
    Model model = assemble_model(problem(), state);
    // Its description tells of the iterations that changed nothing, too.
    if (!model_is_current_) folder_.write_model(model);
    folder_.write_history(state);
    folder_.write_heldout_predictions(problem(), loaded_.lines, state.best.logits);
    return model;
  }

  SearchSummary summarize(const SearchState& state, Model model, bool was_finished) {
    const Evaluator& evaluator = estimator_->evaluator();
    SearchSummary summary{.model = std::move(model),
                          .model_path = folder_.model_path(),
                          .end = (was_finished ? checkpoints_.progress().end : end_).value_or(SearchEnd::time_limit),
                          .iterations = state.iterations.size(),
                          .candidates = state.reports.size(),
                          .beats_constant = evaluator.clearly_beats(state.best, evaluator.constant()),
                          .was_finished = was_finished};
    if (Notices none; loaded_.test) summary.test_scores = evaluate(summary.model, *loaded_.test, registry_, none);
    if (!was_finished) reporter_->finish(state, summary, request_.interrupt);
    const double own = was_finished ? 0 : request_.clock.seconds();
    const double reading = was_finished ? 0 : reading_seconds_;
    summary.seconds = {reading, own - reading, checkpoints_.earlier_seconds() + own, checkpoints_.earlier_seconds()};
    return summary;
  }

  const SearchRequest& request_;
  const Registry& registry_;
  Observer& observer_;
  Spec spec_;
  RunFolder folder_;
  Checkpoints checkpoints_;
  LoadedData loaded_;
  RunIdentity identity_;
  std::unique_ptr<Estimator> estimator_;
  std::optional<Watchers> watchers_;
  std::optional<Workers> workers_;
  std::optional<LineageWriter> lineage_;
  std::optional<Reporter> reporter_;
  std::optional<SearchEnd> end_;
  std::optional<TimeKeeper> time_;
  bool model_is_current_ = false;
  double reading_seconds_ = 0;
  double saving_seconds_ = 0;
};

}  // namespace

SearchSummary search(const SearchRequest& request, const Registry& registry, Observer& observer) {
  const auto& threads = request.spec.search.threads;
  const std::size_t usable = request.cluster == nullptr ? available_cores() : request.cluster->threads_for_rank();
  SearchSummary summary;
  with_threads(threads ? static_cast<std::size_t>(*threads) : usable,
               [&] { summary = Run(request, registry, observer).finish(); });
  return summary;
}

}  // namespace adanet
