#pragma once

#include <ostream>
#include <string>
#include <string_view>

namespace adanet {

/// Writes comma-separated rows, quoted as RFC 4180 says. Numbers get the fewest digits that read back the same.
class CsvWriter {
 public:
  explicit CsvWriter(std::ostream& stream) : stream_(stream) {}

  void text(std::string_view cell);
  void number(float cell);
  void number(double cell);
  void end_row();

 private:
  std::ostream& stream_;
  std::string row_;
};

}  // namespace adanet
