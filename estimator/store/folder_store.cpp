#include "estimator/store/folder_store.h"

#include <fmt/format.h>

#include <utility>

#include "adanet/base/error.h"
#include "adanet/base/hash.h"
#include "adanet/system/files.h"
#include "estimator/checkpoints/resumed_problem.h"
#include "estimator/folder/heldout_predictions.h"
#include "estimator/folder/run_files.h"
#include "estimator/iteration/time_keeper.h"

namespace adanet {

FolderStore::Opened::Opened(const SearchParts& search, const RunFolder& folder)
    : parts(search), watchers(search.spec, folder.path(), search.loaded.problem, search.estimator) {}

FolderStore::FolderStore(Request request, const Registry& registry, Observer& observer)
    : request_(std::move(request)),
      registry_(registry),
      observer_(observer),
      folder_(request_.folder, request_.overwrite),
      checkpoints_(folder_.path() / run_files::checkpoints, [this](const std::string& message) { warn(message); }) {}

// Once jobs can run, the estimator keeps their calls to the observer apart.
void FolderStore::warn(const std::string& message) const {
  opened_ ? opened_->parts.estimator.warn(message) : observer_.on_warning(message);
}

// As checkpoints store them.
Setting FolderStore::limits() const {
  const SearchSpec& search = opened_->parts.spec.search;
  const auto stored = [](const auto& limit) { return limit ? Setting(*limit) : Setting(); };
  return Setting::List{stored(search.time_limit), stored(search.max_iterations), stored(search.patience)};
}

std::optional<LoadedData> FolderStore::reload(Spec& spec, const Tables& tables) {
  const std::optional<RunIdentity> stored = folder_.has_run() ? checkpoints_.look() : std::nullopt;
  if (!stored && folder_.has_run() && folder_.has_model()) {
    throw OccupiedFolder(folder_.path().string() + " has a model, but no checkpoint that can be read");
  }
  if (!stored) return std::nullopt;
  keep_picked_method(*stored, spec.validation);
  // No deadline applies, since the work that the run has stored is lost without its rows.
  ResumedProblem resumed = resume_problem(folder_.path(), checkpoints_, *stored, spec, registry_, tables);
  starts_again_ = !resumed.suits_checkpoints;
  has_new_encoding_ = stored->spec["data"]["encoding"] != to_setting(spec.data)["encoding"];
  if (stored->plugins_hash != hash_of_plugins(spec))
    warn("the plugins are not the ones that this run began with; overwrite it to train everything again");
  return std::move(resumed.loaded);
}

void FolderStore::open(const SearchParts& parts) {
  const Problem& problem = parts.loaded.problem;
  RunIdentity identity = identify_run(parts.spec, problem);
  Watchers& watchers = opened_.emplace(parts, folder_).watchers;
  if (request_.cluster != nullptr) workers_.emplace(*request_.cluster, parts.spec, parts.loaded, identity);

  for (const std::string& notice : folder_.open()) warn(notice);
  if (starts_again_) {
    warn("this release reads the table otherwise than the run's checkpoints did, so the search starts again");
    checkpoints_.clear();
  }
  checkpoints_.begin(std::move(identity), problem, request_.clock);
  parts.estimator.set_environment(
      {.services = watchers.added_to({.assets = [this] { return folder_.path() / run_files::assets; }}),
       .store = &checkpoints_.jobs(),
       .checkpoint_seconds = parts.spec.search.checkpoint_seconds,
       .on_stored = [this] { checkpoints_.save_progress(false); },
       .remote = workers_ ? &*workers_ : nullptr});
}

std::optional<EndedSearch> FolderStore::recall() {
  const RunProgress& progress = checkpoints_.progress();
  if (!progress.end || progress.limits != limits()) return std::nullopt;
  auto saved = checkpoints_.load_latest();
  if (!saved || !progress.end) return std::nullopt;  // Falling back from damage forgets the end.
  EndedSearch ended{std::move(saved->state), *progress.end, folder_.whole_model()};
  has_lost_model_ = !ended.model;
  // Any other that the user has put there stays, but says nothing of this search.
  if (hash_of_file(folder_.model_path()) != progress.model_hash) ended.model.reset();
  return ended;
}

void FolderStore::amend(const SearchState& state, const SearchSummary& summary) {
  if (has_lost_model_) {
    warn("the model file was missing or damaged, and has been written again from the checkpoints");
    folder_.write_model(summary.model);
  }
  if (has_new_encoding_) folder_.write_spec(opened_->parts.spec);
  amend_records(folder_, opened_->parts.spec, opened_->parts.loaded.problem, state, summary);
}

void FolderStore::begin() {
  const SearchParts& parts = opened_->parts;
  opened_->records.emplace(folder_, parts.spec, parts.loaded, checkpoints_, parts.finisher);
  // A run that had ended plans its next iteration anew.
  if (RunProgress& progress = checkpoints_.progress(); std::exchange(progress.end, std::nullopt))
    progress.planned_time.reset();
  checkpoints_.save_basis(parts.loaded.basis);
  records().begin();
  opened_->metrics.emplace(folder_.path() / run_files::metrics);
}

std::vector<MetricSink*> FolderStore::sinks() { return {&*opened_->metrics, &opened_->watchers}; }

// A resumed iteration gets the budget that it first had, so that the same candidates find their finished jobs.
void FolderStore::begin_iteration(const SearchState& state, Allowance& allowance) {
  records().before_iteration(state);
  RunProgress& progress = checkpoints_.progress();
  if (progress.iteration == state.iterations.size() && progress.planned_time) {
    allowance.has_finished_jobs = checkpoints_.jobs().has_results(progress.iteration);
    if (allowance.has_finished_jobs || progress.limits == limits()) allowance.planned_time = progress.planned_time;
  }
  // Mixing what has finished gets its grace, however long reading took.
  if (allowance.has_finished_jobs && allowance.deadline.passed()) allowance.deadline = Deadline::in(0);
  allowance.planned_time = opened_->parts.estimator.time_budget(allowance);
  progress = {.iteration = state.iterations.size(), .planned_time = allowance.planned_time, .limits = limits()};
  checkpoints_.save_progress(true);
  if (workers_) workers_->begin_iteration(state, allowance.planned_time, checkpoints_.jobs(), folder_.path());
}

void FolderStore::end_iteration(const SearchState& state) {
  opened_->watchers.after_iteration(state);
  records().after_iteration(state);
}

void FolderStore::abandon_iteration(const SearchState& state) {
  checkpoints_.catch_up(state);
  checkpoints_.save_progress(true);
  records().abandon_iteration(state);
}

void FolderStore::keep_model(const SearchState& state, const Model& model) { records().write_results(state, model); }

void FolderStore::finish(const SearchState& state, const SearchSummary& summary) {
  records().finish(state, summary, request_.interrupt);
  checkpoints_.progress().end = summary.end;
  checkpoints_.progress().model_hash = hash_of_file(folder_.model_path());
  checkpoints_.save_progress(true);
  // A run that counts iterations can be repeated, and must grow into just what one longer run would give.
  const SearchSpec& search = opened_->parts.spec.search;
  if (search.keep_candidates.value_or(summary.end == SearchEnd::max_iterations)) return;
  checkpoints_.keep_only(state);
  if (!state.library.empty()) Summaries::keep_only(folder_.path() / run_files::summaries, state.best.ensemble);
}

void FolderStore::note_interruption() { records().note_interruption(); }

void FolderStore::note_failure(const std::string& error) {
  if (opened_->records) records().note_failure(error);
}

std::string FolderStore::report_page() const {
  const std::filesystem::path page = folder_.path() / run_files::page;
  return std::filesystem::exists(page) ? read_file(page) : std::string();
}

double FolderStore::closing_seconds() const {
  const double saving = opened_->records ? opened_->records->saving_seconds() : 0;
  // The last iteration's draft may have to be replaced.
  const double saves = opened_->parts.finisher.are_drafts_final() ? 1 : 2;
  return growth_margin * saves * saving + seconds_to_write_heldout(opened_->parts.loaded.problem);
}

}  // namespace adanet
