#include "estimator/search.h"

#include <fmt/format.h>

#include "adanet/base/error.h"
#include "adanet/base/thrown.h"
#include "adanet/machine/machine.h"
#include "adanet/machine/threads.h"
#include "estimator/finish/add_intervals.h"
#include "estimator/finish/evaluate_model.h"
#include "estimator/finish/meet_speed_limit.h"
#include "estimator/iteration/describe.h"
#include "estimator/iteration/time_keeper.h"
#include "estimator/lineage/lineage.h"
#include "estimator/search_extras.h"
#include "estimator/store/folder_store.h"
#include "estimator/store/memory_store.h"
#include "estimator/store/no_store.h"

namespace adanet {
namespace {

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

LoadedData load_afresh(const SearchRequest& request, const Spec& spec, const Registry& registry, const Tables& tables) {
  const std::optional<double>& limit = spec.search.time_limit;
  const Deadline deadline = limit ? Deadline::in(*limit + grace_seconds(*limit) - request.clock.seconds()) : Deadline();
  try {
    return load_problem(spec, registry,
                        {.tables = tables,
                         .deadline = deadline.unless(request.interrupt),
                         .seconds = limit.value_or(HUGE_VAL) - request.clock.seconds()});
  } catch (const OutOfTime&) {
    throw InputError(fmt::format(
        "the time limit of {:g} s ran out while the data was being read; raise search.time_limit", limit.value_or(0)));
  }
}

/// What a search starts from. Making it finds every fault of the spec or the data.
struct Prepared {
  Spec spec;
  Components components;
  LoadedData loaded;
  std::vector<std::string> advice;
};

Prepared prepare(const SearchRequest& request, const Registry& registry, const Tables& tables, RunStore& store) {
  Spec spec = request.spec;
  if (auto config = debug::config_from_environment()) spec.debug = std::move(config);
  Components components = make_components(spec, registry);
  std::optional<LoadedData> loaded = store.reload(spec, tables);
  if (!loaded) loaded = load_afresh(request, spec, registry, tables);
  std::vector<std::string> advice = components.generator->advice(loaded->problem);
  loaded->problem.max_iteration_steps = spec.search.max_iteration_steps;
  return {settled(std::move(spec), *loaded), std::move(components), std::move(*loaded), std::move(advice)};
}

// The speed limit comes last, so that it holds whatever the others add.
FinishSteps later_steps(const Spec& spec, const Problem& problem, const SearchExtras& extras) {
  FinishSteps steps = extras.finish_steps;
  if (AddIntervals::suits(problem)) steps.push_back(std::make_shared<AddIntervals>(spec.search.time_limit));
  if (const auto limit = spec.search.max_predict_microseconds)
    steps.push_back(std::make_shared<MeetSpeedLimit>(*limit, spec));
  return steps;
}

SearchSummary::Rows count_rows(const LoadedData& loaded, const SearchState& state) {
  double share = 0;
  for (const Member& member : state.best.ensemble.members) {
    if (state.best.ensemble.weight_of(member->name) != 0)
      share = std::max(share, state.report_of(*member).share_of_rows);
  }
  const std::size_t rows = loaded.problem.data.rows();
  const std::size_t training = loaded.problem.splits.training_rows().size();
  const std::optional<RunBasis::Sample>& sample = loaded.basis.sample;
  return {static_cast<std::size_t>(std::llround(share * static_cast<double>(training))), rows - training,
          rows + (sample ? sample->table_rows - sample->lines.size() : 0)};
}

/// Grows the ensemble and finishes its model, and tells the store of each step.
class Search {
 public:
  Search(const SearchRequest& request, Prepared& prepared, const Registry& registry, Observer& observer,
         RunStore& store, const SearchExtras& extras)
      : request_(request),
        prepared_(prepared),
        registry_(registry),
        observer_(observer),
        store_(store),
        extras_(extras),
        estimator_(problem(), prepared.components, prepared.spec.search, prepared.spec.seed, observer),
        finisher_(problem(), later_steps(prepared.spec, problem(), extras)) {}

  SearchSummary run() {
    store_.open({prepared_.spec, prepared_.loaded, estimator_, finisher_});
    const double reading_seconds = request_.clock.seconds();
    observer_.on_start(problem(), prepared_.spec);
    for (const std::string& notice : prepared_.loaded.notices) estimator_.warn(notice);
    for (const std::string& advice : prepared_.advice) estimator_.warn(advice);
    if (std::optional<EndedSearch> ended = store_.recall()) return summarize_ended(std::move(*ended));
    try {
      SearchSummary summary = finish(grow());
      const double own = request_.clock.seconds();
      summary.seconds = {reading_seconds, own - reading_seconds, store_.earlier_seconds() + own,
                         store_.earlier_seconds()};
      return summary;
    } catch (const Interrupted&) {
      store_.note_interruption();
      throw;
    } catch (...) {
      store_.note_failure(thrown_message());
      throw;
    }
  }

 private:
  const Problem& problem() const { return prepared_.loaded.problem; }

  SearchState grow() {
    store_.begin();
    ObserverSink observer(observer_);
    std::vector<MetricSink*> sinks = store_.sinks();
    sinks.push_back(&observer);
    // Each round is an iteration. All train on the same rows, so all that the loop selects for one is its number.
    return run_training_loop(TrainingLoop<SearchState, std::int64_t>{
        .process = {[this] { return estimator_.initialize(); },
                    [this](SearchState& state, std::int64_t /*round*/) { return iterate(state); }},
        .select_data = std::identity(),
        .evaluate = [](const SearchState& state,
                       std::int64_t /*round*/) { return describe(state.best.scores).entries(); },
        .state_manager = store_.states(),
        .sinks = std::move(sinks)});
  }

  std::optional<RoundMetrics> iterate(SearchState& state) {
    // How much time is left is known only once a state has been loaded.
    if (const double earlier = store_.earlier_seconds(); !time_) {
      time_.emplace(prepared_.spec.search.time_limit, earlier + request_.clock.seconds(), prepared_.loaded);
      if (earlier > 0) observer_.on_resume(state.iterations.size(), earlier);
    }
    Allowance allowance = time_->allowance(state, finisher_.seconds_needed(state) + store_.closing_seconds());
    store_.begin_iteration(state, allowance);
    allowance.deadline = allowance.deadline.unless(request_.interrupt);
    try {
      if (const std::optional<SearchEnd> end = estimator_.next(state, allowance)) {
        end_ = *end;
        store_.keep_last_state(state);
        return std::nullopt;
      }
    } catch (const Interrupted&) {
      store_.abandon_iteration(state);
      throw;
    }
    store_.end_iteration(state);
    return describe_round(state);
  }

  SearchSummary finish(const SearchState& state) {
    if (state.iterations.empty())
      estimator_.warn("the time limit was too short to train anything, so the model is the constant predictor");
    Model model = finisher_.finish(state, (time_ ? time_->last_moment() : Deadline()).unless(request_.interrupt));
    if (model.members.empty() && !model.description[compacted_from].is_null())
      estimator_.warn("nothing is within search.max_predict_microseconds, so the model is the constant predictor");
    store_.keep_model(state, model);
    SearchSummary summary = summarize(state, std::move(model), end_);
    store_.finish(state, summary);
    hand_over_details(state);
    return summary;
  }

  SearchSummary summarize_ended(EndedSearch ended) {
    auto& [state, end, model] = ended;
    if (!model) model = finisher_.finish(state, Deadline().unless(request_.interrupt));
    SearchSummary summary = summarize(state, std::move(*model), end);
    summary.was_finished = true;
    summary.seconds.total = summary.seconds.earlier = store_.earlier_seconds();
    store_.amend(state, summary);
    hand_over_details(state);
    return summary;
  }

  void hand_over_details(const SearchState& state) const {
    if (extras_.on_details) extras_.on_details({prepared_.loaded, state, store_.report_page()});
  }

  SearchSummary summarize(const SearchState& state, Model model, SearchEnd end) const {
    const Evaluator& evaluator = estimator_.evaluator();
    SearchSummary summary{.model = std::move(model),
                          .model_path = store_.model_path(),
                          .end = end,
                          .iterations = state.iterations.size(),
                          .candidates = state.reports.size(),
                          .beats_constant = evaluator.clearly_beats(state.best, evaluator.constant()),
                          .rows = count_rows(prepared_.loaded, state)};
    summary.beats_constant = summary.beats_constant && !summary.model.members.empty();
    if (Notices none; const auto& test = prepared_.loaded.test)
      summary.test_scores = evaluate(summary.model, *test, registry_, none);
    return summary;
  }

  const SearchRequest& request_;
  Prepared& prepared_;
  const Registry& registry_;
  Observer& observer_;
  RunStore& store_;
  const SearchExtras& extras_;
  Estimator estimator_;
  Finisher finisher_;
  std::optional<TimeKeeper> time_;
  SearchEnd end_ = SearchEnd::time_limit;
};

std::unique_ptr<RunStore> store_for(const SearchRequest& request, const SearchExtras& extras, const Registry& registry,
                                    Observer& observer) {
  if (request.folder.empty() && extras.on_details)
    return std::make_unique<MemoryStore>(request.clock, request.interrupt);
  if (request.folder.empty()) return std::make_unique<NoStore>();
  return std::make_unique<FolderStore>(
      FolderStore::Request{request.folder, request.overwrite, request.clock, request.interrupt, extras.cluster},
      registry, observer);
}

}  // namespace

SearchSummary search(const SearchRequest& request, const Registry& registry, Observer& observer,
                     const SearchExtras& extras) {
  if (std::error_code absent; std::filesystem::equivalent(parent_of(request.spec).value_or(""), request.folder, absent))
    throw InputError("a refit needs a folder of its own, and cannot replace the run that it is of");
  const auto& threads = request.spec.search.threads;
  const std::size_t usable = extras.cluster == nullptr ? available_cores() : extras.cluster->threads_for_rank();
  SearchSummary summary;
  with_threads(threads ? threads_that_fit(static_cast<std::size_t>(*threads)) : usable, [&] {
    const std::unique_ptr<RunStore> store = store_for(request, extras, registry, observer);
    Prepared prepared = prepare(request, registry, extras.tables, *store);
    summary = Search(request, prepared, registry, observer, *store, extras).run();
  });
  return summary;
}

SearchSummary search(const SearchRequest& request, const Registry& registry, Observer& observer) {
  return search(request, registry, observer, {});
}

}  // namespace adanet
