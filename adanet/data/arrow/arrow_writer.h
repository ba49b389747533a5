#pragma once

#include <string>
#include <vector>

#include "adanet/data/arrow/owned.h"
#include "adanet/data/table/table_writer.h"

namespace adanet {

/// Collects a table in Arrow's layout. No cell is null.
class ArrowWriter final : public TableWriter {
 public:
  void heading(std::string_view name, Kind kind) override;
  void text(std::string_view cell) override;
  void number(float cell) override { append(cell); }
  void number(double cell) override { append(cell); }
  void end_row() override;

  /// A stream of one record batch.
  ArrowStream finish() &&;

 private:
  struct Field {
    std::string name;
    Kind kind = Kind::text;
    /// Numbers, bits, or where each string ends.
    std::string values;
    std::string characters;
  };
  class Export;

  template <class Value>
  void append(Value value);

  std::vector<Field> fields_;
  std::size_t rows_ = 0;
  std::size_t next_field_ = 0;
};

}  // namespace adanet
