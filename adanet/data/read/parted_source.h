#pragma once

#include "adanet/data/table/table_source.h"

namespace adanet {

/// A table that comes in parts, of which only one need be in its source's form at a time.
class PartedSource final : public TableSource {
 public:
  struct Part {
    std::shared_ptr<const TableSource> source;
    /// What to add to its lines, which then end before those of the next part.
    std::size_t lines_before = 0;
    std::size_t most_lines = 0;
    /// Of the whole table, or 0 if that is not known.
    double share = 0;
  };
  /// Gives the next part, or nothing after the last.
  using Parts = std::function<std::optional<Part>()>;

  /// `files` are a `Table`'s. `start` begins a pass over the parts, of which there is at least one.
  PartedSource(std::string name, std::vector<std::string> files, std::function<Parts()> start)
      : name_(std::move(name)), files_(std::move(files)), start_(std::move(start)) {}

  std::string name() const override { return name_; }
  /// The batches may outlive the source.
  std::unique_ptr<Batches> open(const ReadingPlan& plan) const override;
  Table read(const ReadingPlan& plan, Notices& notices) const override;

 private:
  std::vector<Table> read_parts(const ReadingPlan& plan, Notices& notices) const;

  std::string name_;
  std::vector<std::string> files_;
  std::function<Parts()> start_;
};

}  // namespace adanet
