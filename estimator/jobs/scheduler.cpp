#include "estimator/jobs/scheduler.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <exception>
#include <mutex>
#include <numeric>
#include <thread>

#include "adanet/base/hash.h"
#include "adanet/base/parallel.h"
#include "adanet/machine/machine.h"
#include "adanet/options/declare.h"
#include "estimator/jobs/job_failure.h"
#include "estimator/jobs/job_fit.h"
#include "subnetworks/job/job.h"
#include "subnetworks/members/model_size.h"
#include "subnetworks/monotone/obedience.h"

namespace adanet {
namespace {

using Outcome = Candidate::Outcome;

using Runner = std::function<JobResult(const JobRequest&)>;

constexpr std::size_t many_cells = 10'000'000;

struct Failure {
  Outcome outcome = Outcome::disqualified;
  std::string reason;
  std::size_t fold = 0;
};

/// Jobs that wait for others: a racing candidate's later folds for its first, and a refit for all its candidate's.
enum class Stage : std::uint8_t { first, after_race, refit };

class Scheduler {
 public:
  Scheduler(const Builders& builders, const IterationJobs& common)
      : builders_(builders),
        common_(common),
        folds_(common.problem.splits.folds.size()),
        threads_(thread_count()),
        lanes_(common.environment.lanes()),
        results_(builders.size() * folds_),
        progress_(results_.size()),
        failures_(builders.size()),
        hparams_(builders.size()),
        losses_to_beat_(builders.size()),
        most_rows_(builders.size()),
        waiting_(results_.size()) {}

  std::vector<Candidate> run() {
    for (std::size_t candidate = 0; candidate < builders_.size(); ++candidate) {
      guarded(candidate * folds_, [&] { prepare(candidate); });
    }
    run_jobs(jobs_of(Stage::first));
    drop_losers();
    run_jobs(jobs_of(Stage::after_race));
    run_jobs(jobs_of(Stage::refit));
    if (fatal_) std::rethrow_exception(fatal_);
    std::vector<Candidate> candidates;
    candidates.reserve(builders_.size());
    for (std::size_t candidate = 0; candidate < builders_.size(); ++candidate) candidates.push_back(collect(candidate));
    return candidates;
  }

 private:
  const Splits& splits() const { return common_.problem.splits; }
  bool is_refit(std::size_t job) const { return splits().is_refit(job % folds_); }

  std::vector<std::size_t> jobs_of(Stage stage) const {
    std::vector<std::size_t> jobs;
    for (std::size_t job = 0; job < results_.size(); ++job) {
      const Stage unless_refit = job % folds_ > 0 && losses_to_beat_[job / folds_] ? Stage::after_race : Stage::first;
      if (stage == (is_refit(job) ? Stage::refit : unless_refit)) jobs.push_back(job);
    }
    return jobs;
  }

  void drop_losers() {
    for (std::size_t candidate = 0; candidate < builders_.size() && folds_ > 1; ++candidate) {
      const std::optional<double>& loss = results_[candidate * folds_].heldout_loss;
      const std::optional<double>& mark = losses_to_beat_[candidate];
      if (!loss || !mark || *loss <= *mark) continue;
      failures_[candidate] = {
          Outcome::dropped, fmt::format("dropped after its first fold: a loss of {:.4g} against {:.4g}", *loss, *mark)};
    }
  }

  /// A candidate's results, all but a refit's.
  std::span<const JobResult> scored_results(std::size_t candidate) const {
    return std::span(results_).subspan(candidate * folds_, splits().scored_folds().size());
  }

  // This rank's threads take the first jobs, because only they can help each other with shards.
  void run_jobs(std::span<const std::size_t> jobs) {
    const std::size_t own_lanes = std::min(threads_, jobs.size());
    const std::size_t other_lanes = std::min(lanes_ - threads_, jobs.size() - own_lanes);
    std::atomic<std::size_t> next = own_lanes + other_lanes;
    const auto work = [&](std::size_t first, const Runner& runner) {
      for (std::size_t i = first; i < jobs.size(); i = next++) {
        guarded(jobs[i], [&] { run(jobs[i], runner); });
        report_progress(jobs[i], 1);
        // What a large job has freed would otherwise stay with its thread, and add to the next one's peak.
        if (common_.problem.data.features.flat().size() > many_cells) release_free_memory();
      }
    };
    std::vector<std::jthread> messengers;
    for (std::size_t lane = 0; lane < other_lanes; ++lane) {
      messengers.emplace_back(work, own_lanes + lane,
                              std::bind_front(&RemoteLanes::run, common_.environment.remote, lane));
    }
    parallel_queue(own_lanes, [&](std::size_t lane) { work(lane, run_job); });
  }

  void prepare(std::size_t candidate) {
    hparams_[candidate] = builders_[candidate]->hparams();
    losses_to_beat_[candidate] = builders_[candidate]->loss_to_beat();
    builders_[candidate]->check(common_.problem);
    const JobFit fit =
        fit_in_memory(*builders_[candidate], common_.problem, common_.free_bytes, std::min(threads_, results_.size()));
    if (!fit.is_possible) {
      failures_[candidate] = {Outcome::too_large,
                              fmt::format("it needs about {:.0f} MB, and search.memory_limit leaves {} MB",
                                          fit.bytes / 1e6 + 0.5, common_.free_bytes / 1'000'000)};
      return;
    }
    most_rows_[candidate] = fit.most_rows;
    if (const auto& warn = common_.environment.services.warn;
        warn && fit.most_rows && !builders_[candidate]->most_rows()) {
      warn(fmt::format("{} trains on a sample of {} rows, since more would not fit in memory",
                       subnetwork_name(common_.iteration, builders_[candidate]->name()), *fit.most_rows));
    }
    require_obedient_start(*builders_[candidate], common_.problem, common_.previous_ensemble);
  }

  void guarded(std::size_t job, const std::function<void()>& work) {
    try {
      work();
    } catch (...) {
      const JobFailure failure = JobFailure::current();
      if (failure.ends_search()) return abandon();
      const bool is_late = failure.kind == JobFailure::Kind::out_of_time;
      fail(job, {is_late ? Outcome::unfinished : Outcome::disqualified, failure.message, job % folds_});
    }
  }

  void run(std::size_t job, const Runner& runner) {
    std::optional<JobRequest> request = start(job);
    if (!request) return;
    const JobEnvironment& environment = common_.environment;
    const JobStore* store = environment.store;
    if (store == nullptr) return finish(job, runner(*request));

    const JobStore::Key key = key_of(job);
    if (auto stored = store->find_result(key)) return finish(job, std::move(*stored));
    const auto save_state = [&](const std::string& state) {
      store->save_state(key, state);
      environment.on_stored();
    };
    request->checkpoints = {store->find_state(key), save_state, environment.checkpoint_seconds};
    JobResult result = runner(*request);
    store->save_result(key, result);
    environment.on_stored();
    finish(job, std::move(result));
  }

  JobStore::Key key_of(std::size_t job) const {
    std::string settings = hparams_[job / folds_].to_string();
    for (const Member& member : common_.previous_ensemble.members) settings += " " + member->name;
    if (const auto& rows = most_rows_[job / folds_]) settings += fmt::format(" on {} rows", *rows);
    return {subnetwork_name(common_.iteration, builders_[job / folds_]->name()), job % folds_, hash_of(settings)};
  }

  void abandon() {
    const std::scoped_lock lock(mutex_);
    if (!fatal_) fatal_ = std::current_exception();
  }

  /// How many jobs in a row a lane may have to run, counting the one that is starting.
  double waves_from_next(std::size_t job) {
    const auto waves = [&](std::size_t jobs) {
      return std::ceil(static_cast<double>(jobs) / static_cast<double>(lanes_));
    };
    const std::size_t refits_to_follow = splits().has_refit() && !is_refit(job) ? builders_.size() : 0;
    return waves(waiting_-- - refits_to_follow) + waves(refits_to_follow);
  }

  Effort mean_effort(std::size_t candidate) const {
    const std::span<const JobResult> jobs = scored_results(candidate);
    Effort sum{0, 0};
    for (const JobResult& job : jobs) sum = {sum.steps + job.effort.steps, sum.schedule + job.effort.schedule};
    return {sum.steps / static_cast<double>(jobs.size()), sum.schedule / static_cast<double>(jobs.size())};
  }

  std::optional<JobRequest> start(std::size_t job) {
    const std::scoped_lock lock(mutex_);
    const double waves = waves_from_next(job);
    const auto& failure = failures_[job / folds_];
    if (fatal_ || (failure && failure->fold <= job % folds_)) return std::nullopt;
    const Deadline deadline = common_.deadline.earlier_by(seconds_for_later_rows_);
    return JobRequest{.builder = *builders_[job / folds_],
                      .problem = common_.problem,
                      .previous_ensemble = common_.previous_ensemble,
                      .seed = common_.seed,
                      .iteration = common_.iteration,
                      .fold = job % folds_,
                      .max_iteration_steps = common_.max_iteration_steps,
                      .effort = is_refit(job) ? mean_effort(job / folds_) : Effort(),
                      .seconds = deadline.seconds_left() / waves,
                      .deadline = deadline,
                      .later_rows = common_.later_rows,
                      .grace_seconds = common_.grace_seconds,
                      .on_progress = [this, job](double done) { report_progress(job, done); },
                      .cache_bytes = common_.free_bytes / (2 * threads_),
                      .most_rows = most_rows_[job / folds_].value_or(SIZE_MAX),
                      .keep_last_layer = common_.keep_last_layers,
                      .services = common_.environment.services};
  }

  void finish(std::size_t job, JobResult result) {
    require_obedient(result.model.graph, result.model.logits, common_.problem.schema, "its trained model");
    const std::scoped_lock lock(mutex_);
    seconds_for_later_rows_ +=
        seconds_per_row(result) * static_cast<double>(common_.later_rows) / static_cast<double>(threads_);
    results_[job] = std::move(result);
  }

  // The lowest fold's reason stands, whichever failed first, so that reports do not depend on the threads.
  void fail(std::size_t job, Failure failure) {
    const std::scoped_lock lock(mutex_);
    auto& recorded = failures_[job / folds_];
    if (!recorded || failure.fold < recorded->fold) recorded = std::move(failure);
  }

  void report_progress(std::size_t job, double done) {
    if (!common_.on_progress) return;
    const std::scoped_lock lock(mutex_);
    progress_[job] = done;
    common_.on_progress(std::accumulate(progress_.begin(), progress_.end(), 0.0) /
                        static_cast<double>(progress_.size()));
  }

  /// What the job adds to the final model's time. A refit takes about the mean of the folds that it replaces.
  double seconds_per_row(const JobResult& result) const {
    if (result.outputs.rows() == 0) return 0;
    const std::size_t replaced = splits().has_refit() ? splits().scored_folds().size() : 1;
    return result.predict_seconds / static_cast<double>(result.outputs.rows() * replaced);
  }

  void add_costs_and_first_loss(std::size_t candidate, Report& report) const {
    const auto jobs = std::span(results_).subspan(candidate * folds_, folds_);
    report.first_fold_loss = jobs.front().heldout_loss;
    if (!common_.deadline.is_set()) return;
    for (const JobResult& job : jobs) report.seconds = report.seconds.value_or(0) + job.seconds;
  }

  Candidate collect(std::size_t index) {
    const Builder& builder = *builders_[index];
    Candidate candidate{
        .report = {.name = builder.name(), .iteration_number = common_.iteration, .hparams = hparams_[index]}};
    Report& report = candidate.report;
    if (const auto& failure = failures_[index]) {
      candidate.outcome = failure->outcome;
      report.failure = failure->reason;
      if (failure->outcome == Outcome::dropped) add_costs_and_first_loss(index, report);
      return candidate;
    }

    const std::span<JobResult> all_jobs = std::span(results_).subspan(index * folds_, folds_);
    candidate.subnetwork = join_folds(report.name, common_.iteration, all_jobs);
    const std::span<const JobResult> jobs = scored_results(index);
    std::map<std::string, double> metrics;
    for (const JobResult& job : jobs) {
      for (const auto& [name, value] : job.metrics) metrics[name] += value / static_cast<double>(jobs.size());
      candidate.seconds_per_row += seconds_per_row(job);
      report.steps += job.steps;
      report.best_steps += job.best_steps;
      report.kept_steps += job.kept_steps;
    }
    for (const auto& [name, value] : metrics) report.metrics.push_back({name, value});
    report.share_of_rows = std::ranges::max_element(all_jobs, {}, &JobResult::share_of_rows)->share_of_rows;
    report.attributes = jobs.front().attributes;
    report.complexity = candidate.subnetwork->complexity;
    report.model_bytes = model_bytes(*candidate.subnetwork);
    report.steps /= std::ssize(jobs);
    report.best_steps /= std::ssize(jobs);
    report.kept_steps /= std::ssize(jobs);
    const auto frequency = [&](const JobResult& job) {
      return std::ranges::count(jobs, job.stop_reason, &JobResult::stop_reason);
    };
    report.stop_reason = name_of(std::ranges::max_element(jobs, {}, frequency)->stop_reason);
    add_costs_and_first_loss(index, report);

    return candidate;
  }

  const Builders& builders_;
  const IterationJobs& common_;
  std::size_t folds_;
  std::size_t threads_;
  std::size_t lanes_;
  std::mutex mutex_;
  std::vector<JobResult> results_;
  std::vector<double> progress_;
  std::vector<std::optional<Failure>> failures_;
  std::vector<Setting> hparams_;
  std::vector<std::optional<double>> losses_to_beat_;
  /// Set where memory calls for a sample.
  std::vector<std::optional<std::size_t>> most_rows_;
  /// Jobs that have yet to start.
  std::size_t waiting_;
  std::exception_ptr fatal_;
  double seconds_for_later_rows_ = 0;
};

}  // namespace

std::size_t JobEnvironment::lanes() const { return thread_count() + (remote == nullptr ? 0 : remote->lanes()); }

std::vector<Candidate> train_candidates(const Builders& builders, const IterationJobs& common) {
  return Scheduler(builders, common).run();
}

}  // namespace adanet
