#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace adanet {

/// Finds the separators in a text's first line, a vector of bytes at a time.
class PlainLine {
 public:
  /// False if the line has a quote mark or over `most_cells`, or does not end well before the text does.
  bool scan(std::string_view text, char separator, std::size_t most_cells);

  /// Where each cell ends. The last is the line's length.
  std::span<const std::uint32_t> ends() const { return {ends_.data(), found_.cells}; }
  bool may_be_padded() const { return found_.may_be_padded; }

  struct Found {
    /// 0 if the line is not plain.
    std::size_t cells = 0;
    bool may_be_padded = false;
  };

 private:
  std::vector<std::uint32_t> ends_;
  Found found_;
};

}  // namespace adanet
