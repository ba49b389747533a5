#include "estimator/report/refresh.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/system/folder_lock.h"
#include "estimator/checkpoints/checkpoints.h"
#include "estimator/checkpoints/resumed_problem.h"
#include "estimator/folder/run_files.h"
#include "estimator/report/findings/describe_search.h"
#include "estimator/report/findings/findings_file.h"
#include "estimator/report/findings/importance.h"
#include "estimator/report/run_page.h"
#include "estimator/spec/spec_file.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;
using reporting::Findings;

/// The run's spec, without the test table, which importance never reads.
Setting written_spec(const RefreshRequest& request) {
  Setting spec = read_spec_file(request.folder / run_files::spec);
  Setting::Map data = spec["data"].entries();
  std::erase_if(data, [](const auto& entry) { return entry.first.starts_with("test"); });
  spec.entry("data") = std::move(data);
  if (request.train) set_key(spec, "data.train", *request.train);
  return spec;
}

// The model file has only the mean of the folds, which has trained on every row. The checkpoints have them apart.
void complete_importance(const RefreshRequest& request, Findings& findings) {
  const fs::path checkpoints_path = request.folder / run_files::checkpoints;
  Checkpoints checkpoints(checkpoints_path, [](const std::string& /*damage*/) {});
  const auto stored = fs::is_directory(checkpoints_path) ? checkpoints.look() : std::nullopt;
  if (!stored) throw InputError("the run has no checkpoints");

  const Setting written = written_spec(request);
  const Registry registry = built_in_registry(request.plugins.empty() ? plugins_of(written) : request.plugins);
  const Spec spec = resolve_spec(written, registry);
  const ResumedProblem resumed = resume_problem(request.folder, checkpoints, *stored, spec, registry);
  if (!resumed.suits_checkpoints) throw InputError("this release reads the table otherwise than the run did");
  const Problem& problem = resumed.loaded.problem;

  checkpoints.begin(*stored, problem, {});
  const auto saved = checkpoints.load_latest();
  if (!saved || saved->state.iterations.size() < findings.iterations.size()) {
    throw InputError("the last iteration has no checkpoint that can be read");
  }
  if (saved->state.iterations.size() > findings.iterations.size()) {  // The search was killed between two reports.
    describe_search(problem, saved->state, reporting::curves_in(request.folder), findings);
    findings.seconds = checkpoints.clock().earlier_seconds;
  }
  auto measured = reporting::measure_importance(problem, saved->state.best, request.deadline);
  if (measured.rows >= findings.importance.rows) findings.importance = std::move(measured);
}

}  // namespace

std::vector<fs::path> runs_to_report(const fs::path& folder) {
  std::error_code absent;
  const auto is_run = [&](const fs::path& path) { return fs::exists(path / run_files::findings, absent); };
  if (is_run(folder)) return {folder};
  std::vector<fs::path> runs;
  for (const fs::path& entry : fs::directory_iterator(folder, absent)) {
    if (is_run(entry)) runs.push_back(entry);
  }
  if (runs.empty()) {
    throw InputError(fmt::format("{} has no {}: it is not a run, or its search has yet to finish an iteration",
                                 folder.string(), run_files::findings));
  }
  std::ranges::sort(runs);
  return runs;
}

RefreshedReport refresh_report(const RefreshRequest& request) {
  const FolderLock lock(request.folder);
  Findings findings = reporting::load_findings(request.folder);
  RefreshedReport refreshed{request.folder / run_files::page};
  // The page is passed on, and the cause may name the user's folders.
  const auto give_up = [&](std::string_view cause) {
    refreshed.warning = fmt::format("completing importance needs the training table and the checkpoints: {}", cause);
    findings.importance.obstacle = "Completing it needs the training table and the checkpoints.";
  };
  if (!findings.importance.is_complete) {
    try {
      complete_importance(request, findings);
      save_findings(findings, request.folder);
      if (!findings.importance.is_complete)
        refreshed.warning = "time ran out before importance was complete; raise --time-limit";
    } catch (const DifferentRun& error) {
      give_up(error.differences().front());
    } catch (const InputError& error) {
      give_up(error.what());
    }
  }
  write_run_page(findings, request.folder);
  return refreshed;
}

}  // namespace adanet
