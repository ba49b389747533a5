#pragma once

#include "adanet/data/cells/text_map.h"
#include "adanet/data/cells/values.h"
#include "adanet/data/csv/dialect.h"

namespace adanet {

std::size_t count_words(std::string_view cell);
/// Whether it starts as notes do: with a mark such as * or [1], a word such as Source, or a label and a colon.
bool starts_like_note(std::string_view cell);
/// Whether its first word is one such as Source or Note.
bool starts_with_note_word(std::string_view cell);

/// What the cells of one column are like.
class ColumnPattern {
 public:
  /// How a cell compares with them.
  enum class Fit : std::uint8_t {
    missing,
    /// A value, or a text that the column has more than once.
    usual,
    /// A new text where new texts are common.
    open,
    /// A new text among a few that recur.
    new_level,
    word_among_values,
  };

  void observe(std::string_view cell);

  Fit fit(std::string_view cell) const;
  bool has(std::string_view text) const { return counts_.contains(text); }
  bool recurs(std::string_view text) const;
  /// Whether the text is all that it holds, as under a survey's tick box.
  bool has_only(std::string_view text) const { return counts_.size() == 1 && values_ == 0 && has(text); }
  /// Enough to tell what does not belong.
  bool has_many_cells() const { return cells() >= 8; }
  bool holds_values() const;
  /// With no amounts such as 12 kg, which may be categories.
  bool holds_only_values() const { return holds_values() && values_ > amounts_; }
  bool holds_prose() const { return words_ >= 4 * texts_ && 2 * texts_ > cells(); }
  bool often_starts_like_note() const { return like_notes_ > 2; }
  /// Whether it is far wordier than any of the column's cells.
  bool is_prose_beside(std::string_view cell) const;
  /// The share of cells whose text no other has, which estimates the chance of a new one.
  double novelty() const;

 private:
  std::size_t cells() const { return values_ + amounts_ + texts_; }

  std::size_t values_ = 0;
  /// Other cells that start with a digit, such as 12 kg.
  std::size_t amounts_ = 0;
  std::size_t texts_ = 0;
  std::size_t words_ = 0;
  std::size_t most_words_ = 0;
  std::size_t longest_ = 0;
  std::size_t like_notes_ = 0;
  std::size_t singletons_ = 0;
  TextMap<std::size_t> counts_;
};

/// What a table's first rows are like, by which lines that are no rows stand out.
class RowPattern {
 public:
  RowPattern() = default;
  RowPattern(std::span<const Sample::Record> rows, std::size_t width, char separator);

  std::size_t width() const { return columns_.size(); }
  /// Whether a missing cell shifts those after it.
  bool is_parted_by_blanks() const { return separator_ == Dialect::blanks; }
  /// Whether a row could have these cells, with or without the empty ones at its end.
  bool has_width(std::span<const std::string_view> cells) const;
  /// Past the last, one with no cells.
  const ColumnPattern& column(std::size_t position) const { return position < width() ? columns_[position] : none_; }

 private:
  std::vector<ColumnPattern> columns_;
  ColumnPattern none_;
  /// Up to the last one that has a cell.
  std::size_t filled_width_ = 0;
  char separator_ = ',';
};

}  // namespace adanet
