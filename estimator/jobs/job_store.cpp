#include "estimator/jobs/job_store.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "adanet/base/archive.h"
#include "adanet/loop/checkpoint_file.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view result_extension = "result";
constexpr std::string_view state_extension = "state";

struct Stored {
  std::uint64_t settings_hash = 0;
  std::string contents;

  void archive(Archive& state) { state.field("settings_hash", settings_hash).field("contents", contents); }
};

Stored read(const fs::path& path) {
  Stored stored;
  Archive::decode(read_checkpoint(path), stored);
  return stored;
}

void write(const fs::path& path, Stored stored) { write_checkpoint(path, Archive::encode(stored)); }

}  // namespace

fs::path JobStore::path_of(const Key& key, std::string_view extension) const {
  return folder_ / fmt::format("{}.fold_{}.{}", key.subnetwork, key.fold, extension);
}

std::string JobStore::find(const Key& key, std::string_view extension) const {
  const fs::path path = path_of(key, extension);
  if (!fs::exists(path)) return {};
  try {
    Stored stored = read(path);
    return stored.settings_hash == key.settings_hash ? std::move(stored.contents) : std::string();
  } catch (const NewerCheckpoint&) {
    throw;
  } catch (const InputError& error) {
    warn_(fmt::format("a checkpoint is damaged, so its job starts again: {}", error.what()));
    return {};
  }
}

std::optional<JobResult> JobStore::find_result(const Key& key) const {
  const std::string bytes = find(key, result_extension);
  if (bytes.empty()) return std::nullopt;
  JobResult result;
  Archive::decode(bytes, result);
  return result;
}

std::string JobStore::find_state(const Key& key) const { return find(key, state_extension); }

void JobStore::save_result(const Key& key, JobResult& result) const {
  write(path_of(key, result_extension), {key.settings_hash, Archive::encode(result)});
  std::error_code ignored;
  fs::remove(path_of(key, state_extension), ignored);
}

void JobStore::save_state(const Key& key, const std::string& state) const {
  write(path_of(key, state_extension), {key.settings_hash, state});
}

bool JobStore::has_results(std::size_t iteration) const {
  return std::ranges::any_of(fs::directory_iterator(folder_), [&](const fs::path& file) {
    return file.filename().string().starts_with(subnetwork_name(iteration, "")) &&
           file.string().ends_with(result_extension);
  });
}

std::vector<std::string> JobStore::read_results(const std::string& subnetwork, std::size_t folds) const {
  std::vector<std::string> results;
  for (std::size_t fold = 0; fold < folds; ++fold)
    results.push_back(read(path_of({subnetwork, fold}, result_extension)).contents);
  return results;
}

Member decode_member(const std::string& builder_name, std::size_t iteration, const std::vector<std::string>& results) {
  std::vector<JobResult> jobs(results.size());
  for (std::size_t fold = 0; fold < jobs.size(); ++fold) Archive::decode(results[fold], jobs[fold]);
  return join_folds(builder_name, iteration, jobs);
}

void JobStore::keep_only(const std::set<std::string>& subnetworks, std::size_t iterations) const {
  for (const fs::directory_entry& file : fs::directory_iterator(folder_)) {
    const std::string subnetwork = file.path().stem().stem();
    std::size_t iteration = 0;
    std::from_chars(subnetwork.data() + 1, subnetwork.data() + subnetwork.size(), iteration);
    if (iteration < iterations && !subnetworks.contains(subnetwork)) fs::remove(file.path());
  }
}

}  // namespace adanet
