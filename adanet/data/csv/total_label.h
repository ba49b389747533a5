#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace adanet {

/// What in a row suggests that it summarises others. Only its numbers can show that it does.
struct TotalLabel {
  enum class Kind : std::uint8_t {
    /// Total or Subtotal, in any language.
    total,
    /// Such as All, Sum or Average.
    summary,
    /// Such as Min or Median.
    statistic,
    /// An empty cell where a label would be.
    blank,
  };

  Kind kind = Kind::blank;
  /// The word that says so, in lower case. It does not point into the cell.
  std::string_view word;
  std::size_t column = 0;
  std::size_t line = 0;
  /// Whether it stands in a column of numbers or dates.
  bool is_among_values = false;
};

/// For a short cell that starts or ends with such a word, as "Grand Total" and "Sum of sales" do.
std::optional<TotalLabel> total_label_in(std::string_view cell);

/// The same for a row's first cells, or else a blank among them.
std::optional<TotalLabel> total_label_of(std::span<const std::string_view> cells);

}  // namespace adanet
