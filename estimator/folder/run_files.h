#pragma once

// The names in a run folder. The model's is in adanet/model, and that of the saved tensors in adanet/debug.

#include <array>
#include <string>

namespace adanet::run_files {

inline constexpr const char* spec = "spec.yaml";
inline constexpr const char* metrics = "metrics.csv";
inline constexpr const char* reports = "reports.json";
inline constexpr const char* heldout_predictions = "heldout_predictions.csv";
inline constexpr const char* lineage = "lineage.json";
inline constexpr const char* findings = "report.findings";
inline constexpr const char* page = "report.html";
inline constexpr const char* compact_model = "compact.adanet";
/// Those above. `--overwrite` removes them, and a file of the user's that has such a name is set aside.
inline constexpr std::array results{spec,    metrics,  reports, heldout_predictions,
                                    lineage, findings, page,    compact_model};

inline std::string architecture(std::size_t iteration) { return "architecture-" + std::to_string(iteration) + ".json"; }

/// A batch was told to overwrite this run, and has yet to.
inline constexpr const char* superseded = ".adanet-superseded";

// Folders.
inline constexpr const char* checkpoints = "checkpoints";
inline constexpr const char* assets = "assets";
inline constexpr const char* summaries = "tensorboard";

}  // namespace adanet::run_files
