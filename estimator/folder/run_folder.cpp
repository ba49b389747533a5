#include "estimator/folder/run_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "adanet/data/csv/csv_writer.h"
#include "adanet/debug/store.h"
#include "adanet/model/model_file.h"
#include "adanet/options/json.h"
#include "adanet/system/file_access.h"
#include "adanet/system/files.h"
#include "estimator/folder/heldout_predictions.h"
#include "estimator/folder/occupied_folder.h"
#include "estimator/folder/run_files.h"
#include "estimator/iteration/describe.h"
#include "estimator/spec/spec_file.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;

/// Of the folder as a whole, and of those of its files that have no place for a version of their own.
constexpr int format_version = 1;

/// A file that only a run's folder has. It holds the format's version.
fs::path mark_of(const fs::path& folder) { return folder / ".adanet-run"; }

void write_mark(const fs::path& folder) {
  std::ofstream mark(mark_of(folder));
  if (!(mark << format_version << '\n').flush()) throw StorageError("cannot write in " + folder.string());
}

void check_format(const fs::path& folder) {
  std::int64_t version = 0;
  std::ifstream(mark_of(folder)) >> version;
  if (version <= format_version) return;
  throw InputError(fmt::format("{} has format version {}, and this adanet reads up to {}; upgrade it", folder.string(),
                               version, format_version));
}

// "<prefix><digits><suffix>…"
bool is_numbered(std::string_view name, std::string_view prefix, std::string_view suffix) {
  const std::size_t end = name.find_first_not_of("0123456789", prefix.size());
  return name.starts_with(prefix) && end != std::string::npos && end > prefix.size() &&
         name.substr(end).starts_with(suffix);
}

bool is_result(const std::string& name) {
  return name == model_file_name || std::ranges::count(run_files::results, name) > 0 ||
         (is_numbered(name, "architecture-", ".json") && name.ends_with(".json"));
}

// What AtomicFile leaves when its process is killed: "<name>.<thread>.tmp".
bool is_leftover(const std::string& name) { return name.ends_with(".tmp") && is_result(fs::path(name).stem().stem()); }

bool is_in_the_way(const std::string& name) {
  return is_result(name) || name == run_files::checkpoints || name == run_files::assets ||
         name == debug::tensors_folder || name == run_files::summaries;
}

bool is_subnetwork(const std::string& name) { return is_numbered(name, "t", "_"); }

bool is_summary(const std::string& name) {
  return name == "subnetwork" || name == "ensemble" || name.starts_with("events.out.tfevents.");
}

bool is_checkpoint(const std::string& name) {
  return name == "jobs" || name.starts_with("state-") || name.starts_with("progress") || name.starts_with("basis");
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
  std::ranges::for_each(entries(folder, is_result), remove_until_replaced);
  remove_entries(folder / run_files::assets, is_subnetwork);
  remove_entries(folder / debug::tensors_folder, is_subnetwork);
  remove_entries(folder / run_files::summaries, is_summary);
  remove_entries(folder / run_files::checkpoints, is_checkpoint);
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
  if (!fs::is_directory(path_, ignored)) throw InputError(path_.string() + " is a file, but a run needs a folder");
  lock_and_look();
}

void RunFolder::lock_and_look() {
  lock_.emplace(path_);
  is_run_ = fs::exists(mark_of(path_));
  if (has_run()) check_format(path_);
  if (!is_run_ && !overwrite_ && !fs::is_empty(path_)) {
    throw OccupiedFolder(path_.string() + " is not empty and is not a run");
  }
}

std::vector<std::string> RunFolder::open() {
  if (!lock_) {
    make_folder(path_);
    lock_and_look();
    if (is_run_) throw InputError("another process has meanwhile made a run in " + path_.string());
  }
  std::vector<std::string> notices;
  if (!is_run_) notices = set_aside_namesakes(path_);
  if (is_run_ && overwrite_) remove_run(path_);
  if (!has_run()) write_mark(path_);
  fs::remove(path_ / run_files::superseded);
  remove_entries(path_, is_leftover);
  return notices;
}

void RunFolder::write_spec(const Spec& spec) const { write_file(path_ / run_files::spec, spec_to_yaml(spec)); }

fs::path RunFolder::model_path() const { return path_ / model_file_name; }

std::optional<Model> RunFolder::whole_model() const {
  try {
    return load_model(model_path());
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void RunFolder::write_model(const Model& model) const { save_model(model, model_path()); }

void RunFolder::write_reports(const SearchState& state) const {
  Setting::List reports;
  for (const Report& report : state.reports) reports.push_back(describe(report));
  write_file(path_ / run_files::reports, to_json(Setting::Map{{"format_version", 1}, {"reports", std::move(reports)}}));
}

void RunFolder::write_architecture(const SearchState& state) const {
  // A run that fell back to an earlier checkpoint has left the files of later iterations.
  for (std::size_t later = state.iterations.size(); fs::remove(path_ / run_files::architecture(later)); ++later) {
  }
  if (state.iterations.empty()) return;
  write_file(path_ / run_files::architecture(state.iterations.back().iteration), to_json(describe_architecture(state)));
}

void RunFolder::write_heldout_predictions(const Problem& problem, std::span<const std::size_t> lines,
                                          ConstView logits) const {
  if (!problem.splits.has_heldout()) return;
  AtomicFile file(path_ / run_files::heldout_predictions);
  CsvWriter csv(file.stream());
  adanet::write_heldout_predictions(problem, lines, logits, csv);
  file.commit();
}

}  // namespace adanet
