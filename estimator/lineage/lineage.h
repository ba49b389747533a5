#pragma once

#include <filesystem>

#include "estimator/spec.h"
#include "estimator/state.h"

namespace adanet {

inline constexpr const char* lineage_file_name = "lineage.json";

enum class RunStatus : std::uint8_t { running, finished, failed, interrupted };
constexpr std::array<const char*, 4> names_of(RunStatus /*any*/) {
  return {"running", "finished", "failed", "interrupted"};
}

/// Records where a run's model came from, in the groups of docs/lineage.md.
class LineageWriter {
 public:
  LineageWriter(std::filesystem::path folder, const Spec& spec, const Problem& problem);

  /// Takes in the members and scores of the best ensemble so far. It writes nothing.
  void update(const SearchState& state);
  void add_test_scores(const Scores& scores);

  /// Whether the metrics or the user's notes differ from those in the file.
  bool has_news() const;

  void write(RunStatus status, double seconds, const std::string& error = "");
  /// Throws nothing of its own, which would hide the failure that it records.
  void write_failure(double seconds, const std::string& error);

 private:
  std::filesystem::path folder_;
  Setting lineage_;
};

/// Throws an InputError if the run has no lineage, or it is damaged or of a later format.
Setting read_lineage(const std::filesystem::path& run_folder);

/// What lineage records of a file's contents. Null for a pipe, or a file that cannot be read.
Setting content_hash(const std::filesystem::path& path);

}  // namespace adanet
