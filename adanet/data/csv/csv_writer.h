#pragma once

#include <ostream>
#include <string>
#include <string_view>
#include "adanet/data/table/table_writer.h"

namespace adanet {

/// Writes comma-separated rows, quoted as RFC 4180 says. Numbers get the fewest digits that read back the same.
class CsvWriter final : public TableWriter {
 public:
  explicit CsvWriter(std::ostream& stream) : stream_(stream) {}

  void heading(std::string_view name, Kind /*kind*/) override { text(name); }
  void text(std::string_view cell) override;
  void number(float cell) override;
  void number(double cell) override;
  void end_row() override;
  std::function<void()> prepare(Rows rows) override;
  bool is_good() const override { return stream_.good(); }

 private:
  std::ostream& stream_;
  std::string row_;
};

}  // namespace adanet
