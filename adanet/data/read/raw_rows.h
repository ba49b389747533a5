#pragma once

#include <exception>
#include <string>
#include <string_view>
#include <vector>

namespace adanet {

/// One column's cells, end to end.
class RawCells {
 public:
  void reserve(std::size_t rows) {
    constexpr std::size_t usual_cell_bytes = 12;
    text_.reserve(rows * usual_cell_bytes);
    bounds_.reserve(rows + 1);
  }
  void add(std::string_view cell) { bounds_.push_back(text_.append(cell).size()); }
  std::string_view operator[](std::size_t row) const {
    return {text_.data() + bounds_[row], bounds_[row + 1] - bounds_[row]};
  }

 private:
  std::string text_;
  std::vector<std::size_t> bounds_{0};
};

/// Rows of a text file that have been split into cells, and nothing more.
struct RawRows {
  std::vector<RawCells> columns;
  std::vector<std::size_t> lines;
  /// What stopped the splitting, if anything did. A fault in one of these cells is earlier, and so is told instead.
  std::exception_ptr fault;
};

}  // namespace adanet
