#pragma once

#include <filesystem>

#include "adanet/data/table/table_source.h"

namespace adanet {

/// Delimited text, a Parquet or Feather file, or an IDX or .npy array, perhaps gzipped. "-" is standard input.
class FileSource final : public TableSource {
 public:
  /// A file of `labels` has the plan's targets, and any other planned columns that the table lacks, row for row.
  explicit FileSource(std::filesystem::path table, std::optional<std::filesystem::path> labels = {})
      : table_(std::move(table)), labels_(std::move(labels)) {}

  std::string name() const override { return table_.string(); }
  std::unique_ptr<Batches> open(const ReadingPlan& plan) const override;
  Table read(const ReadingPlan& plan, Notices& notices) const override;

 private:
  Table read_with_labels(const std::filesystem::path& labels_path, ReadingPlan plan, Notices& notices) const;

  std::filesystem::path table_;
  std::optional<std::filesystem::path> labels_;
};

}  // namespace adanet
