#include "estimator/run_folder.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/base/files.h"
#include "adanet/model/model_file.h"
#include "adanet/options/json.h"
#include "estimator/describe.h"
#include "estimator/heldout_predictions.h"
#include "estimator/report/findings_file.h"
#include "estimator/spec_file.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;

constexpr const char* checkpoints_folder = "checkpoints";
constexpr const char* spec_file = "spec.yaml";
constexpr const char* metrics_file = "metrics.csv";
constexpr const char* reports_file = "reports.json";
constexpr const char* heldout_file = "heldout_predictions.csv";

std::string architecture_file(std::size_t iteration) { return fmt::format("architecture-{}.json", iteration); }

/// A file that only a run's folder has.
fs::path mark_of(const fs::path& folder) { return folder / ".adanet-run"; }

// "<prefix><digits><suffix>…"
bool is_numbered(std::string_view name, std::string_view prefix, std::string_view suffix) {
  const std::size_t end = name.find_first_not_of("0123456789", prefix.size());
  return name.starts_with(prefix) && end != std::string::npos && end > prefix.size() &&
         name.substr(end).starts_with(suffix);
}

bool is_result(const std::string& name) {
  constexpr std::array names{model_file_name, spec_file,      metrics_file,         reports_file,
                             heldout_file,    "lineage.json", reporting::page_file, reporting::findings_file};
  return std::ranges::count(names, name) > 0 ||
         (is_numbered(name, "architecture-", ".json") && name.ends_with(".json"));
}

// What AtomicFile leaves when its process is killed: "<name>.<process>.tmp".
bool is_leftover(const std::string& name) { return name.ends_with(".tmp") && is_result(fs::path(name).stem().stem()); }

bool is_in_the_way(const std::string& name) {
  return is_result(name) || name == checkpoints_folder || name == "assets" || name == "tensors" ||
         name == "tensorboard";
}

bool is_subnetwork(const std::string& name) { return is_numbered(name, "t", "_"); }

bool is_summary(const std::string& name) {
  return name == "subnetwork" || name == "ensemble" || name.starts_with("events.out.tfevents.");
}

bool is_checkpoint(const std::string& name) {
  return name == "jobs" || name.starts_with("state-") || name.starts_with("progress");
}

std::vector<fs::path> entries(const fs::path& folder, bool (*wanted)(const std::string&)) {
  std::vector<fs::path> found;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (wanted(entry.path().filename())) found.push_back(entry.path());
  }
  return found;
}

void remove_entries(const fs::path& folder, bool (*wanted)(const std::string&)) {
  for (const fs::path& entry : entries(folder, wanted)) fs::remove_all(entry);
}

// The results go first: checkpoints without them are a run to resume, but the reverse would look like a damaged one.
void remove_run(const fs::path& folder) {
  remove_entries(folder, is_result);
  remove_entries(folder / "assets", is_subnetwork);
  remove_entries(folder / "tensors", is_subnetwork);
  remove_entries(folder / "tensorboard", is_summary);
  remove_entries(folder / checkpoints_folder, is_checkpoint);
}

std::vector<std::string> set_aside_namesakes(const fs::path& folder) {
  std::vector<std::string> notices;
  for (const fs::path& file : entries(folder, is_in_the_way)) {
    fs::path spare = file.string() + ".orig";
    while (fs::exists(spare)) spare += ".orig";
    fs::rename(file, spare);
    notices.push_back(fmt::format("{} was not a run's, and is now {}", file.string(), spare.filename().string()));
  }
  return notices;
}

}  // namespace

RunFolder::RunFolder(fs::path path, bool overwrite) : path_(std::move(path)), overwrite_(overwrite) {
  std::error_code ignored;
  if (!fs::exists(path_, ignored)) return;
  if (!fs::is_directory(path_, ignored)) throw InputError(path_.string() + " is a file, but --out must name a folder");
  lock_and_look();
}

void RunFolder::lock_and_look() {
  lock_.emplace(path_);
  is_run_ = fs::exists(mark_of(path_));
  if (!is_run_ && !overwrite_ && !fs::is_empty(path_)) {
    throw InputError(path_.string() +
                     " is not empty and is not a run; choose another --out, or write there with --overwrite");
  }
}

std::vector<std::string> RunFolder::open() {
  const auto make = [&](const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw InputError(fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
  };
  if (!lock_) {
    make(path_);
    lock_and_look();
    if (is_run_) throw InputError("another process has meanwhile made a run in " + path_.string());
  }
  std::vector<std::string> notices;
  if (!is_run_) notices = set_aside_namesakes(path_);
  if (is_run_ && overwrite_) remove_run(path_);
  if (!is_run_ && !std::ofstream(mark_of(path_))) throw StorageError("cannot write in " + path_.string());
  make(checkpoints_path());
  remove_entries(path_, is_leftover);
  return notices;
}

void RunFolder::write_spec(const Spec& spec) const { write_file(path_ / spec_file, spec_to_yaml(spec)); }

fs::path RunFolder::metrics_path() const { return path_ / metrics_file; }

fs::path RunFolder::checkpoints_path() const { return path_ / checkpoints_folder; }

fs::path RunFolder::assets_path() const { return path_ / "assets"; }

fs::path RunFolder::model_path() const { return path_ / model_file_name; }

void RunFolder::write_model(const Model& model) const { save_model(model, model_path()); }

void RunFolder::write_history(const SearchState& state) const {
  Setting::List reports;
  for (const Report& report : state.reports) reports.push_back(describe(report));
  write_file(path_ / reports_file, to_json(Setting::Map{{"format_version", 1}, {"reports", std::move(reports)}}));
  // A run that fell back to an earlier checkpoint has left the files of later iterations.
  for (std::size_t later = state.iterations.size(); fs::remove(path_ / architecture_file(later)); ++later) {
  }
  if (state.iterations.empty()) return;
  write_file(path_ / architecture_file(state.iterations.back().iteration), to_json(describe_architecture(state)));
}

void RunFolder::write_heldout_predictions(const Problem& problem, std::span<const std::size_t> lines,
                                          ConstView logits) const {
  if (problem.splits.has_heldout()) adanet::write_heldout_predictions(path_ / heldout_file, problem, lines, logits);
}

}  // namespace adanet
