#include "adanet/data/csv/notes.h"

#include <algorithm>

#include "adanet/data/cells/numbers.h"
#include "adanet/data/csv/odd_rows.h"
#include "adanet/data/csv/total_label.h"

namespace adanet {
namespace {

using Fit = ColumnPattern::Fit;

/// How a record compares with a table's rows.
class Likeness {
 public:
  Likeness(const Sample::Record& record, const RowPattern& pattern, bool is_set_apart)
      : width_(pattern.width()),
        has_width_(pattern.has_width(record.cells)),
        is_sparse_(2 * record.filled() <= width_ || record.filled() == 1) {
    const auto is_filled = [](std::string_view cell) { return !cell.empty(); };
    const auto first = static_cast<std::size_t>(std::ranges::find_if(record.cells, is_filled) - record.cells.begin());
    text_ = record.cells[first];
    const ColumnPattern& column = pattern.column(first);
    first_ = record.filled() == 1 && column.has(text_) ? Fit::usual : column.fit(text_);
    is_set_apart_ = is_set_apart && (!has_width_ || column.has_many_cells() || first_ == Fit::word_among_values);
    const bool may_be_text = width_ > 1 || column.holds_values();
    if (may_be_text && first_ != Fit::usual) note_marks(record, column);
    for (std::size_t i = first; i < record.cells.size(); ++i) {
      const std::string_view cell = record.cells[i];
      const Fit fit = pattern.column(i).fit(cell);
      if (fit == Fit::usual) ++usual_;
      if (fit == Fit::word_among_values) words_among_values_.insert(cell);
      if (fit != Fit::usual && may_be_text && pattern.column(i).is_prose_beside(cell)) has_prose_ = true;
    }
  }

  /// Whether it is a row, whole or broken, wherever it stands.
  bool is_row() const {
    if (has_width_ && usual_ > 1 && words_among_values_.empty()) return true;
    if (is_marked_ && (!has_width_ || is_sparse_ || is_announced_)) return false;
    if (usual_ > words_among_values_.size() + (is_sparse_ && starts_oddly() ? 1 : 0)) return true;
    return has_width_ && !is_sparse_ && (usual_ > 0 ? !starts_oddly() || words_among_values_.size() < 2 : !is_odd());
  }

  /// For one that is not surely a row.
  bool opens_notes() const {
    if (is_marked_ || words_among_values_.size() > 1) return true;
    if (has_prose_ && (usual_ == 0 || !words_among_values_.empty())) return true;
    if (width_ == 1) return false;
    if (is_set_apart_) return first_ != Fit::usual && first_ != Fit::missing;
    return usual_ == 0 && first_ == Fit::word_among_values && (width_ > 2 || count_words(text_) > 1);
  }

 private:
  bool starts_oddly() const { return first_ == Fit::word_among_values || first_ == Fit::new_level; }
  bool is_odd() const { return words_among_values_.size() > (is_marked_ || has_prose_ ? 0U : 1U); }

  void note_marks(const Sample::Record& record, const ColumnPattern& column) {
    if (!has_width_) {
      const std::optional<TotalLabel> label = total_label_of(record.cells);
      is_marked_ = label && label->kind == TotalLabel::Kind::total;
    } else if (column.holds_prose()) {
      return;
    }
    is_announced_ = starts_with_note_word(text_) && record.filled() < width_ &&
                    (is_set_apart_ || text_.find(':') != std::string_view::npos);
    is_marked_ = is_marked_ || is_announced_ || (starts_like_note(text_) && !column.often_starts_like_note());
  }

  std::size_t width_;
  bool has_width_;
  bool is_sparse_;
  /// The first cell that has something in it.
  std::string_view text_;
  Fit first_ = Fit::missing;
  bool is_set_apart_ = false;
  /// Whether it starts like a note, and whether it says in so many words that it is one.
  bool is_marked_ = false;
  bool is_announced_ = false;
  bool has_prose_ = false;
  std::size_t usual_ = 0;
  std::set<std::string_view> words_among_values_;
};

bool follows_a_blank(std::span<const Sample::Record> records, std::size_t i) {
  return i > 0 && records[i].lines_before > records[i - 1].lines_before + records[i - 1].lines;
}

bool is_set_apart(std::span<const Sample::Record> records, std::size_t i) {
  const bool is_double_spaced = follows_a_blank(records, i - 1) && follows_a_blank(records, i - 2);
  return follows_a_blank(records, i) && !is_double_spaced;
}

/// How many of the last records stand under a blank line and are too narrow for rows, as numbered notes are.
std::size_t count_narrow_block(std::span<const Sample::Record> records, const RowPattern& pattern) {
  std::size_t count = 0;
  for (std::size_t i = records.size(); i-- > 1;) {
    if (pattern.has_width(records[i].cells) || records[i].cells.size() >= pattern.width()) break;
    // A lone one that starts as rows do may have been cut short.
    const bool may_be_row = i + 1 == records.size() && pattern.column(0).fit(records[i].cells[0]) == Fit::usual;
    if (is_set_apart(records, i) && !may_be_row) count = records.size() - i;
  }
  return count;
}

}  // namespace

bool may_start_comment(std::string_view text, const RowPattern& pattern) {
  if (text.starts_with('#')) return pattern.column(0).holds_values() || !pattern.column(0).often_starts_like_note();
  return text.starts_with("---") || text.starts_with("===");
}

bool is_comment(const Sample::Record& record, const RowPattern& pattern) {
  const std::string_view first = record.cells.front();
  const ColumnPattern& column = pattern.column(0);
  if (!may_start_comment(first, pattern)) return false;
  if (pattern.width() > 1 && is_rule(record.cells)) return true;
  if (!first.starts_with('#') || is_missing_word(first)) return false;
  if (!pattern.has_width(record.cells)) return true;
  // Spreadsheets write #REF! and ### for a value.
  const bool is_set_off = first == "#" ? pattern.is_parted_by_blanks() : first.starts_with("# ");
  return is_set_off && (column.holds_values() || (pattern.width() > 1 && !Likeness(record, pattern, false).is_row()));
}

std::size_t count_footnotes(std::span<const Sample::Record> records, const RowPattern& pattern) {
  std::size_t count = count_narrow_block(records, pattern);
  // The first is left, so that notes are always under something.
  for (std::size_t i = records.size() - count; i-- > 1;) {
    const Likeness likeness(records[i], pattern, is_set_apart(records, i));
    if (likeness.is_row()) break;
    if (likeness.opens_notes()) count = records.size() - i;
  }
  return count;
}

}  // namespace adanet
