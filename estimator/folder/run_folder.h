#pragma once

#include <filesystem>
#include <optional>
#include "adanet/model/model.h"
#include "adanet/system/folder_lock.h"
#include "estimator/iteration/state.h"
#include "estimator/spec/spec.h"

namespace adanet {

/// A run's files. Each is replaced whole, so a reader never sees half of one.
class RunFolder {
 public:
  /// Changes nothing yet. Throws an InputError if another process is writing the folder, or if it holds something
  /// other than a run that this release can read and `overwrite` is not set.
  RunFolder(std::filesystem::path path, bool overwrite);

  /// Whether it holds a run to go on with.
  bool has_run() const { return is_run_ && !overwrite_; }

  /// Makes the folder. When overwriting, it removes an earlier run's files and no others. Returns what the user
  /// should know of files that were in the way.
  std::vector<std::string> open();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path model_path() const;
  bool has_model() const { return std::filesystem::exists(model_path()); }
  /// Nothing unless it has one that loads.
  std::optional<Model> whole_model() const;

  void write_spec(const Spec& spec) const;
  void write_model(const Model& model) const;
  void write_reports(const SearchState& state) const;
  /// The latest iteration's `architecture-<t>.json`.
  void write_architecture(const SearchState& state) const;
  /// `lines` gives each of the problem's rows its line in the file that it came from.
  void write_heldout_predictions(const Problem& problem, std::span<const std::size_t> lines, ConstView logits) const;

 private:
  void lock_and_look();

  std::filesystem::path path_;
  bool overwrite_;
  bool is_run_ = false;
  std::optional<FolderLock> lock_;
};

}  // namespace adanet
