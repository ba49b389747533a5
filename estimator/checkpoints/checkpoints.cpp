#include "estimator/checkpoints/checkpoints.h"

#include <fmt/format.h>
#include <algorithm>
#include <charconv>
#include <utility>
#include "adanet/base/archive.h"
#include "adanet/kernels/arithmetic.h"
#include "adanet/loop/checkpoint_file.h"
#include "adanet/system/files.h"
#include "estimator/checkpoints/state_archive.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view state_prefix = "state-";
constexpr const char* basis_file = "basis";
constexpr const char* progress_file = "progress";
constexpr const char* jobs_folder = "jobs";

std::set<std::string> members_of(const SearchState& state) {
  std::set<std::string> names;
  for (const Member& member : state.best.ensemble.members) names.insert(member->name);
  for (const Member& member : state.library) names.insert(member->name);
  return names;
}

void add_members_part(float factor, ValidatedEnsemble& best, const Problem& problem) {
  const Matrix part = mix_again(best, problem);
  if (part.flat().size() != best.logits.flat().size()) throw InputError("its held-out rows are not the run's");
  kernels::add_scaled(factor, part.flat(), best.logits.flat());
}

/// Runs `read`, and returns what was damaged if it fails.
std::optional<std::string> damage_in(const std::function<void()>& read) {
  try {
    read();
    return std::nullopt;
  } catch (const NewerCheckpoint&) {
    throw;
  } catch (const InputError& error) {
    return error.what();
  }
}

}  // namespace

void RunProgress::archive(Archive& state) {
  state.field("seconds", seconds).field("iteration", iteration).field("planned_time", planned_time);
  state.field("end", end).field("limits", limits);
  state.optional_field("model_hash", model_hash);
}

struct Checkpoints::StateFile {
  RunIdentity identity;
  double seconds = 0;
  std::size_t iterations_reached = 0;
  std::string search;
  /// Whether the ensemble's logits are less what `mix_again` gives, which mostly leaves zeros.
  bool has_remainders = false;

  void archive(Archive& state) {
    state.field("identity", identity).field("seconds", seconds);
    state.field("iterations_reached", iterations_reached).field("search", search);
    state.optional_field("has_remainders", has_remainders);
  }
};

Checkpoints::Checkpoints(fs::path folder, Warn warn)
    : folder_(std::move(folder)), warn_(std::move(warn)), jobs_(folder_ / jobs_folder, warn_) {}

fs::path Checkpoints::state_path(std::int64_t version) const {
  return folder_ / fmt::format("{}{:06}", state_prefix, version);
}

std::vector<std::int64_t> Checkpoints::versions() const {
  std::vector<std::int64_t> found;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, absent)) {
    const std::string name = entry.path().filename();
    std::int64_t version = 0;
    if (name.starts_with(state_prefix)) std::from_chars(&name[state_prefix.size()], name.data() + name.size(), version);
    if (entry.path() == state_path(version)) found.push_back(version);
  }
  std::ranges::sort(found, std::greater());
  return found;
}

std::optional<RunIdentity> Checkpoints::look() {
  const fs::path path = folder_ / progress_file;
  if (const auto damage = damage_in([&] {
        if (fs::exists(path)) Archive::decode(read_checkpoint(path), progress_);
      })) {
    warn_("a checkpoint is damaged, so the run goes on from its last iteration: " + *damage);
    progress_ = {};
  }
  for (const std::int64_t version : versions()) {
    StateFile file;
    if (damage_in([&] { Archive::decode(read_checkpoint(state_path(version)), file); })) continue;
    clock_.earlier_seconds = std::max(progress_.seconds, file.seconds);
    iterations_reached_ = std::max(file.iterations_reached, static_cast<std::size_t>(versions().front()));
    return std::move(file.identity);
  }
  progress_ = {};
  return std::nullopt;
}

std::optional<RunBasis> Checkpoints::load_basis() const {
  RunBasis basis;
  if (damage_in([&] { Archive::decode(read_checkpoint(folder_ / basis_file), basis); })) return std::nullopt;
  return basis;
}

void Checkpoints::save_basis(RunBasis& basis) const { write_checkpoint(folder_ / basis_file, Archive::encode(basis)); }

void Checkpoints::clear() {
  // The jobs go first: a job's key does not cover the rows, so none may outlive the states that name those.
  fs::remove_all(folder_ / jobs_folder);
  fs::remove(folder_ / progress_file);
  for (const std::int64_t version : versions()) fs::remove(state_path(version));
  progress_ = {};
  clock_.earlier_seconds = 0;
}

void Checkpoints::begin(RunIdentity identity, const Problem& problem, Stopwatch clock) {
  identity_ = std::move(identity);
  problem_ = &problem;
  clock_.this_process = clock;
  make_folder(folder_ / jobs_folder);
}

std::optional<Checkpoints::Saved> Checkpoints::load_latest() {
  bool fell_back = false;
  for (const std::int64_t version : versions()) {
    Saved saved{.version = version};
    StateFile file;
    const auto damage = damage_in([&] {
      Archive::decode(read_checkpoint(state_path(version)), file);
      saved.state = decode_state(file.search, [&](const std::string& builder, std::size_t iteration) {
        return decode_member(builder, iteration, jobs_.read_results(subnetwork_name(iteration, builder), *problem_));
      });
      if (file.has_remainders) add_members_part(1, saved.state.best, *problem_);
    });
    if (!damage) {
      previous_members_ = members_of(saved.state);
      pace_.note_saved(saved.state.iterations.size());
      if (fell_back) clock_.earlier_seconds = file.seconds;
      return saved;
    }
    warn_(fmt::format("checkpoint {} is damaged, so the run falls back to the one before: {}", version, *damage));
    progress_ = {};
    fell_back = true;
  }
  clock_.earlier_seconds = 0;
  return std::nullopt;
}

void Checkpoints::save(const SearchState& state, std::int64_t version) {
  if (progress_.planned_time || pace_.is_due(state.iterations.size())) write_state(state, version);
}

void Checkpoints::catch_up(const SearchState& state) {
  if (pace_.saved_iterations() < state.iterations.size()) write_state(state, std::ssize(state.iterations));
}

void Checkpoints::keep_only(const SearchState& state) {
  SearchState last = state;
  std::erase_if(last.library, [&](const Member& member) { return !last.best.ensemble.weight_of(member->name); });
  previous_members_.clear();
  pace_.note_saved(last.iterations.size());
  add_members_part(-1, last.best, *problem_);
  write_state(last, std::ssize(last.iterations), /*has_remainders=*/true);
  jobs_.keep_only(previous_members_, SIZE_MAX);
  for (const std::string& member : previous_members_) jobs_.drop_outputs(member, *problem_);
}

void Checkpoints::write_state(const SearchState& state, std::int64_t version, bool has_remainders) {
  StateFile file{identity_, clock_.seconds(), iterations_reached_, encode_state(state), has_remainders};
  write_checkpoint(state_path(version), Archive::encode(file));
  prune(state, version);
  pace_.note_saved(state.iterations.size());
}

void Checkpoints::prune(const SearchState& state, std::int64_t version) {
  const fs::path previous = state_path(static_cast<std::int64_t>(pace_.saved_iterations()));
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    const bool is_kept = entry.path() == state_path(version) || entry.path() == previous;
    const bool is_ours =
        entry.path().filename().string().starts_with(state_prefix) || entry.path().extension() == ".tmp";
    if (is_ours && !is_kept) fs::remove(entry.path());
  }
  std::set<std::string> needed = std::exchange(previous_members_, members_of(state));
  needed.insert(previous_members_.begin(), previous_members_.end());
  jobs_.keep_only(needed, state.iterations.size());
}

void Checkpoints::save_progress(bool now) {
  const std::scoped_lock lock(progress_mutex_);
  const double seconds = clock_.this_process.seconds();
  if (!now && seconds < progress_saved_at_ + 1) return;
  progress_saved_at_ = seconds;
  progress_.seconds = clock_.earlier_seconds + seconds;
  write_checkpoint(folder_ / progress_file, Archive::encode(progress_));
}

}  // namespace adanet
