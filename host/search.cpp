#include "host/search.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <mutex>

#include "adanet/data/arrow/arrow_writer.h"
#include "estimator/checkpoints/run_clock.h"
#include "estimator/folder/heldout_predictions.h"
#include "estimator/folder/occupied_folder.h"
#include "estimator/iteration/describe.h"
#include "estimator/iteration/time_keeper.h"
#include "estimator/refit/refit_spec.h"
#include "estimator/search_extras.h"
#include "estimator/spec/memory_table_name.h"
#include "estimator/spec/spec_file.h"
#include "host/leaderboard.h"

namespace adanet::host {
namespace {

/// Puts the frames in the place of the spec's files.
Tables place_frames(const SearchOrder& order, Setting& spec) {
  const auto place = [&](const std::optional<Frame>& frame, const char* key, const char* labels_key) {
    if (!frame) return std::shared_ptr<const MemorySource>();
    // Only a run that is kept has to know its tables again.
    set_key(spec, key, order.folder.empty() ? memory_table_name() : memory_table_name(frame->hash()));
    set_key(spec, labels_key, {});
    return std::make_shared<const MemorySource>(frame->source());
  };
  return {place(order.training, "data.train", "data.train_labels"),
          place(order.validation, "validation.file", "validation.labels"),
          place(order.test, "data.test", "data.test_labels")};
}

Spec resolved(const Setting& written, const Registry& registry) {
  try {
    return resolve_spec(written, registry);
  } catch (const InputError& error) {
    // A key's help names the program's flag for it.
    std::string message = error.what();
    for (std::size_t at = 0; (at = message.find(" (--", at)) != std::string::npos;)
      message.erase(at, std::min(message.find(')', at), message.size()) + 1 - at);
    throw InputError(message);
  }
}

// A column of labels that no head predicts would be taken for a feature.
void check_targets(const HeadType& head, const std::vector<std::string>& given) {
  std::vector<std::string> predicted;
  for (const TargetRequest& target : head.targets()) {
    if (std::ranges::count(predicted, target.name) == 0) predicted.push_back(target.name);
  }
  if (predicted == given) return;
  throw InputError(fmt::format("the spec's heads predict [{}], but the labels are [{}]; give just those, in that order",
                               fmt::join(predicted, ", "), fmt::join(given, ", ")));
}

std::optional<ArrowStream> heldout_predictions_of(const SearchDetails& details) {
  const Problem& problem = details.loaded.problem;
  if (!problem.splits.has_heldout()) return std::nullopt;
  ArrowWriter table;
  write_heldout_predictions(problem, details.loaded.lines.unpack<std::size_t>(), details.state.best.logits, table);
  return std::move(table).finish();
}

}  // namespace

class Search::Watcher final : public Observer {
 public:
  explicit Watcher(Stopwatch clock) : clock_{clock} {}

  void on_start(const Problem& /*problem*/, const Spec& spec) override {
    const std::scoped_lock lock(mutex_);
    limits_ = spec.search;
    status_ = "training";
  }

  void on_resume(std::size_t iterations, double seconds) override {
    const std::scoped_lock lock(mutex_);
    ended_iterations_ = iterations;
    clock_.earlier_seconds = seconds;
  }

  void on_progress(double done) override {
    const std::scoped_lock lock(mutex_);
    share_of_iteration_ = done;
  }

  void on_round(std::int64_t round, const Setting::Map& metrics) override {
    const std::scoped_lock lock(mutex_);
    ended_iterations_ = static_cast<std::size_t>(round);
    share_of_iteration_ = 0;
    const Setting values = metrics;
    const std::string& metric = limits_.shown_metric();
    if (const Setting& score = values["evaluation/" + metric]; round > 0 && score.is_number())
      status_ = fmt::format("iteration {}, {} {:.5g}", round - 1, metric, score.number());
  }

  void on_warning(const std::string& message) override {
    const std::scoped_lock lock(mutex_);
    warnings_.push_back(message);
  }

  Progress progress() {
    const std::scoped_lock lock(mutex_);
    return {share_done(limits_, clock_.seconds(), static_cast<double>(ended_iterations_) + share_of_iteration_),
            status_, std::exchange(warnings_, {})};
  }

 private:
  std::mutex mutex_;
  RunClock clock_;
  SearchSpec limits_;
  std::size_t ended_iterations_ = 0;
  double share_of_iteration_ = 0;
  std::string status_ = "reading";
  std::vector<std::string> warnings_;
};

Setting spec_to_refit(const std::filesystem::path& run) { return refit_spec(run); }

Search::Search(SearchOrder order)
    : order_(std::move(order)), clock_(order_.seconds_spent), watcher_(std::make_unique<Watcher>(clock_)) {}

Search::~Search() = default;

Progress Search::progress() { return watcher_->progress(); }

SearchOutcome Search::run() {
  Setting written = order_.spec;
  SearchOutcome outcome;
  std::vector<Report> reports;
  const auto keep_details = [&](const SearchDetails& details) {
    const Problem& problem = details.loaded.problem;
    reports = details.state.reports;
    outcome.heldout_predictions = heldout_predictions_of(details);
    outcome.report_page = details.report_page;
    outcome.background = sample_background(problem.data, problem.splits.training_rows());
  };
  const SearchExtras extras{.tables = place_frames(order_, written), .on_details = keep_details};
  CallbackGuard guard(interrupt_);
  Registry registry = built_in_registry(plugins_of(written));
  register_callbacks(order_.callbacks, guard, registry);
  const SearchRequest request{resolved(written, registry), order_.folder, order_.overwrite, clock_, &interrupt_};
  if (!order_.targets.empty()) check_targets(*registry.make(request.spec.head), order_.targets);

  SearchSummary summary;
  try {
    summary = search(request, registry, *watcher_, extras);
  } catch (const OccupiedFolder& error) {
    throw InputError(fmt::format("{}\n  {}", error.what(), order_.advice_on_folder));
  } catch (...) {
    guard.rethrow_failure();
    throw;
  }
  guard.rethrow_failure();
  if (!summary.beats_constant)
    watcher_->on_warning("the model does not beat the constant predictor by more than chance would explain");
  if (summary.test_scores) outcome.test_scores = describe(*summary.test_scores);
  outcome.rows_learnt_from = summary.rows.learnt_from;
  outcome.leaderboard = leaderboard(summary.model, reports);
  outcome.model = std::move(summary.model);
  return outcome;
}

}  // namespace adanet::host
