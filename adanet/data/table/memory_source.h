#pragma once

#include <functional>

#include "adanet/data/table/table_source.h"

namespace adanet {

/// Typed columns that are already in memory. It never changes them.
class MemorySource final : public TableSource {
 public:
  /// A column that stays where its owner has it, and is copied out a batch at a time.
  struct Borrowed {
    std::string name;
    std::function<Column(std::span<const Row>)> subset;
    /// May be set for a column of plain numbers, which a training table can then do without a copy of.
    NumberFetcher fetch;
  };

  /// The first `unnamed_columns` have their `positional_name`, so that a file with no header can stand in for them.
  MemorySource(std::string name, std::size_t rows, std::vector<Borrowed> columns, std::size_t unnamed_columns = 0);
  MemorySource(std::string name, std::vector<Column> columns);

  std::string name() const override { return name_; }
  std::vector<std::string> column_names() const;
  /// The batches share the columns, and may outlive the source.
  std::unique_ptr<Batches> open(const ReadingPlan& plan) const override;

 private:
  class Reader;

  void check_shape() const;

  std::string name_;
  std::size_t rows_ = 0;
  std::vector<Borrowed> columns_;
  std::size_t unnamed_columns_ = 0;
};

}  // namespace adanet
