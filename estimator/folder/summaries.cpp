#include "estimator/folder/summaries.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "adanet/options/json.h"
#include "subnetworks/job/job.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;
using events::RunWriter;
using events::Text;

fs::path fold_folder(const fs::path& run, std::size_t fold) { return run / fmt::format("fold_{}", fold); }

void write_scalar(RunWriter& run, const std::string& tag, double value, std::int64_t step) {
  if (!std::isnan(value)) run.write({step, tag, static_cast<float>(value)});
}

void write_scores(RunWriter& run, const Scores& scores, std::int64_t step) {
  for (const Score& score : scores) write_scalar(run, score.name, score.value, step);
}

void write_mixture(RunWriter& run, const FrozenEnsemble& ensemble, std::int64_t step) {
  double total = 0;
  for (const Weight& weight : ensemble.mixture.weights) total += weight.norm();
  std::string architecture = "|";
  for (std::size_t j = 0; j < ensemble.members.size(); ++j) {
    const FrozenSubnetwork& member = *ensemble.members[j];
    const double norm = ensemble.mixture.weights[j].norm();
    write_scalar(run, "mixture_weight_norms/" + member.name, norm, step);
    write_scalar(run, "mixture_weight_fractions/" + member.name, norm / total, step);
    architecture += fmt::format(" {} |", member.builder_name);
  }
  run.write({step, "architecture", Text::verbatim(architecture)});
}

}  // namespace

class Summaries::JobSink final : public SummarySink {
 public:
  JobSink(Summaries& owner, fs::path folder) : owner_(owner), folder_(std::move(folder)) {}
  JobSink(const JobSink&) = delete;
  JobSink& operator=(const JobSink&) = delete;
  ~JobSink() override { flush(); }

  // A resumed job wrote everything up to its checkpoint before saving that.
  void begin(std::int64_t steps_taken) override {
    first_step_ = steps_taken == 0 ? 0 : steps_taken + 1;
    run_.emplace(folder_, first_step_);
    for (const events::Event& event : std::exchange(early_, {})) write(event);
  }

  void scalar(const std::string& tag, double value, std::int64_t step) override {
    write({step, tag, static_cast<float>(value)});
  }
  void histogram(const std::string& tag, std::span<const float> values, std::int64_t step) override {
    write({step, tag, events::Histogram::of(values)});
  }
  void text(const std::string& tag, const std::string& text, std::int64_t step) override {
    write({step, tag, Text{text}});
  }

  void flush() override {
    if (run_) owner_.flush(*run_);
    since_flush_ = {};
  }

 private:
  void write(const events::Event& event) {
    constexpr double seconds_between_flushes = 2;
    if (!run_) {
      early_.push_back(event);
    } else if (event.step >= first_step_) {
      run_->write(event);
      if (since_flush_.seconds() > seconds_between_flushes) flush();
    }
  }

  Summaries& owner_;
  fs::path folder_;
  /// What the builder wrote before it was known where the job begins.
  std::vector<events::Event> early_;
  std::int64_t first_step_ = 0;
  std::optional<RunWriter> run_;
  Stopwatch since_flush_;
};

Summaries::Summaries(fs::path folder, const Problem& problem, std::function<void(const std::string&)> warn)
    : folder_(std::move(folder)),
      problem_(problem),
      scored_labels_(gather_labels(problem.data, problem.splits.scored_rows())),
      warn_(std::move(warn)) {}

void Summaries::release(std::int64_t round, const RoundMetrics& metrics) {
  if (!rounds_) rounds_.emplace(folder_, round);
  for (const auto& [name, value] : metrics) {
    if (value.is_number()) write_scalar(*rounds_, name, value.number(), round);
    if (value.is_text()) rounds_->write({round, name, Text::verbatim(value.text())});
  }
  flush(*rounds_);
}

fs::path Summaries::job_folder(const fs::path& folder, const std::string& subnetwork, std::size_t fold) {
  return fold_folder(folder / "subnetwork" / subnetwork, fold);
}

void Summaries::keep_only(const fs::path& folder, const FrozenEnsemble& ensemble) {
  std::error_code ignored;
  fs::remove_all(folder / "ensemble", ignored);
  for (const fs::path& run : fs::directory_iterator(folder / "subnetwork", ignored)) {
    if (!ensemble.weight_of(run.filename())) fs::remove_all(run, ignored);
    for (const fs::directory_entry& fold : fs::directory_iterator(run, ignored)) {
      if (fold.is_directory() && fold.path() != fold_folder(run, 0)) fs::remove_all(fold, ignored);
    }
  }
}

std::unique_ptr<SummarySink> Summaries::open_job(const std::string& subnetwork, std::size_t fold) {
  return std::make_unique<JobSink>(*this, job_folder(folder_, subnetwork, fold));
}

void Summaries::write_reports(const SearchState& state) {
  for (const Report& report : state.reports) {
    if (report.iteration_number != state.iterations.back().iteration) continue;
    RunWriter run(folder_ / "subnetwork" / subnetwork_name(report.iteration_number, report.name));
    run.write({report.steps, "hparams", Text::verbatim(to_json(report.hparams))});
    if (report.failure.empty()) {
      write_scores(run, report.metrics, report.steps);
      write_scalar(run, "complexity", report.complexity, report.steps);
    } else {
      run.write({report.steps, "failure", Text::verbatim(report.failure)});
    }
    flush(run);
  }
}

void Summaries::write_ensemble(const ValidatedEnsemble& validated, std::int64_t global_step) {
  if (validated.logits.rows() == 0) return;  // it was not validated
  std::string name = validated.ensemble.name;
  std::ranges::replace(name, '/', '_');
  const fs::path folder = folder_ / "ensemble" / name;
  const double loss =
      problem_.head->mean_loss(examples_of(scored_labels_, problem_.splits.validated(), validated.logits));

  RunWriter run(folder);
  write_scores(run, validated.scores, global_step);
  write_scalar(run, "complexity_regularization", find_score(validated.scores, adanet_loss_metric).value - loss,
               global_step);
  write_mixture(run, validated.ensemble, global_step);
  flush(run);
  write_ensemble_folds(folder, validated.logits, global_step);
}

void Summaries::write_ensemble_folds(const fs::path& folder, ConstView validated_logits, std::int64_t step) {
  const Splits& splits = problem_.splits;
  const std::size_t first_validated = splits.validated().first;
  RowRange rows;
  for (std::size_t fold = 0; fold < splits.folds.size(); ++fold) {
    rows = {rows.first + rows.count, splits.folds[fold].heldout.size()};
    if (rows.count == 0 || rows.first < first_validated) continue;
    const Examples examples =
        examples_of(scored_labels_, rows, validated_logits.slice(rows.first - first_validated, rows.count));
    RunWriter run(fold_folder(folder, fold));
    write_scalar(run, "heldout_loss", problem_.head->mean_loss(examples), step);
    flush(run);
  }
}

void Summaries::flush(RunWriter& run) {
  try {
    run.flush();
  } catch (const std::runtime_error& error) {
    if (!failed_.exchange(true)) warn_(fmt::format("some TensorBoard summaries are lost: {}", error.what()));
  }
}

}  // namespace adanet
