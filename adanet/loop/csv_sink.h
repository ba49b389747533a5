#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "adanet/loop/metric_sink.h"

namespace adanet {

/// Keeps a CSV file with a row for each round, and a column for `round_number` and each metric that any round had.
class CsvSink final : public MetricSink {
 public:
  /// Takes over the rows of a file that is already there.
  explicit CsvSink(std::filesystem::path path);

  void release(std::int64_t round, const RoundMetrics& metrics) override;

 private:
  using Cells = std::map<std::string, std::string>;

  void read();
  void write() const;

  std::filesystem::path path_;
  std::vector<std::string> columns_;
  std::map<std::int64_t, Cells> rows_;
};

}  // namespace adanet
