#pragma once

#include <filesystem>

#include "adanet/model/model.h"
#include "estimator/spec.h"
#include "estimator/state.h"

namespace adanet {

/// The files that a search leaves. Each is replaced whole, so a reader never sees half of one.
class RunFolder {
 public:
  /// Changes nothing yet. Throws an InputError if the folder has files and `overwrite` is not set.
  RunFolder(std::filesystem::path path, bool overwrite);

  /// Makes the folder, removes an earlier run's files and no others, and writes `spec.yaml`.
  void start(const Spec& spec) const;

  std::filesystem::path model_path() const;
  void write_model(const Model& model) const;
  /// `metrics.csv`, `reports.json` and the latest iteration's `architecture-<t>.json`.
  void write_history(const SearchState& state) const;
  /// `lines` gives each of the problem's rows its line in the file that it came from.
  void write_heldout_predictions(const Problem& problem, std::span<const std::size_t> lines, ConstView logits) const;

 private:
  std::filesystem::path path_;
};

}  // namespace adanet
