#include "estimator/jobs/job_store.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "adanet/base/archive.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/loop/checkpoint_file.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view result_extension = "result";
constexpr std::string_view state_extension = "state";

struct Stored {
  std::uint64_t settings_hash = 0;
  std::string contents;
  bool lacks_outputs = false;

  void archive(Archive& state) {
    state.field("settings_hash", settings_hash).field("contents", contents);
    state.optional_field("lacks_outputs", lacks_outputs);
  }
};

std::string with_outputs(std::string_view bytes, const Problem& problem, std::size_t fold) {
  JobResult result;
  Archive::decode(bytes, result);
  const FoldModel& model = result.model;
  const auto run = [&](NodeId node) {
    return predict(model.graph, node, problem.data.features, problem.splits.folds[fold].scored());
  };
  result.outputs = run(model.logits);
  if (model.last_layer && result.last_layer_outputs.columns() > 0) result.last_layer_outputs = run(*model.last_layer);
  return Archive::encode(result);
}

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
    return stored.settings_hash == key.settings_hash && !stored.lacks_outputs ? std::move(stored.contents)
                                                                              : std::string();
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

std::vector<std::string> JobStore::read_results(const std::string& subnetwork, const Problem& problem) const {
  std::vector<std::string> results;
  for (std::size_t fold = 0; fold < problem.splits.folds.size(); ++fold) {
    Stored stored = read(path_of({subnetwork, fold}, result_extension));
    results.push_back(stored.lacks_outputs ? with_outputs(stored.contents, problem, fold) : std::move(stored.contents));
  }
  return results;
}

void JobStore::drop_outputs(const std::string& subnetwork, const Problem& problem) const {
  for (std::size_t fold = 0; fold < problem.splits.scored_folds().size(); ++fold) {
    const fs::path path = path_of({subnetwork, fold}, result_extension);
    const Stored stored = read(path);
    JobResult result;
    Archive::decode(stored.contents, result);
    result.outputs = {};
    result.last_layer_outputs = Matrix(0, result.last_layer_outputs.columns());
    write(path, {stored.settings_hash, Archive::encode(result), true});
  }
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
