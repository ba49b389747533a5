#pragma once

#include <filesystem>
#include <string>

#include "estimator/finish/search_summary.h"
#include "estimator/iteration/state.h"
#include "estimator/lineage/format.h"
#include "estimator/spec/spec.h"

namespace adanet {

/// Records where a run's model came from, in the groups of docs/lineage.md.
class LineageWriter {
 public:
  /// For a run whose data could not be read.
  LineageWriter(std::filesystem::path folder, const Spec& spec);
  LineageWriter(std::filesystem::path folder, const Spec& spec, const Problem& problem);

  /// Takes in the members and scores of the best ensemble so far. It writes nothing.
  void update(const SearchState& state);
  /// Any test scores, and the estimates for a model that was compacted.
  void add_model_scores(const SearchSummary& summary);

  /// Whether the metrics or the user's notes differ from those in the file.
  bool has_news() const;

  void write(RunStatus status, double seconds, const std::string& error = "");

 private:
  std::filesystem::path folder_;
  Setting lineage_;
};

/// The folder of the run that this spec refits, if it does.
std::optional<std::filesystem::path> parent_of(const Spec& spec);

enum class TableFileState : std::uint8_t { same, changed, unknown };

/// Whether the spec's training and validation tables have the bytes that the run's lineage records. That is unknown of
/// a pipe, and with a file of labels or a split.
TableFileState compare_table_files(const std::filesystem::path& folder, const Spec& spec);

}  // namespace adanet
