#pragma once

#include <filesystem>

#include "adanet/data/table/table_source.h"

namespace adanet {

class PipeCopy;

/// Delimited text, a Parquet or Feather file, or an IDX or .npy array, perhaps gzipped. "-" is standard input. Several
/// files make one table, if its name is a pattern or has a line for each.
class FileSource final : public TableSource {
 public:
  /// A file of `labels` has the plan's targets, and any other planned columns that the table lacks, row for row.
  explicit FileSource(const std::filesystem::path& table, std::optional<std::filesystem::path> labels = {});

  std::string name() const override { return name_; }
  std::unique_ptr<Batches> open(const ReadingPlan& plan) const override;
  /// From then on, even a pipe can be read again.
  Table read(const ReadingPlan& plan, Notices& notices) const override;

 private:
  Table read_with_labels(const std::filesystem::path& labels_path, ReadingPlan plan, Notices& notices) const;

  std::string name_;
  std::vector<std::string> files_;
  std::optional<std::filesystem::path> labels_;
  std::shared_ptr<PipeCopy> copy_;
};

}  // namespace adanet
