#include "adanet/data/csv/record_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "adanet/base/error.h"
#include "adanet/data/cells/numbers.h"
#include "adanet/data/csv/header.h"
#include "adanet/data/csv/notes.h"
#include "adanet/data/csv/preamble.h"
#include "adanet/data/csv/second_header.h"
#include "adanet/data/limits.h"
#include "adanet/kernels/counting.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

using Outcome = RecordSplitter::Outcome;

constexpr std::size_t block_bytes = std::size_t{1} << 20U;
constexpr std::size_t sampled_rows = 1000;
/// In a wider table, a row of bare separators is a spreadsheet's padding and not a row of missing values.
constexpr std::size_t most_columns_all_missing = 3;

/// The separator in a first line such as `sep=;`, which some programs write for Excel.
std::optional<char> announced_separator(std::string_view text) {
  const bool quoted = text.starts_with('"');
  const std::string_view line = text.substr(quoted ? 1 : 0, text.find_first_of("\r\n"));
  return line.starts_with("sep=") && line.size() == (quoted ? 7 : 5) ? std::optional(line[4]) : std::nullopt;
}

bool all_empty(std::span<const std::string_view> cells) { return std::ranges::all_of(cells, &std::string_view::empty); }

}  // namespace

RecordReader::RecordReader(ByteSource bytes, const FileFormat& format, const ExpectedNames& expected,
                           const RowChoice& choice)
    : file_(bytes.name()),
      text_(std::make_unique<TextSource>(
          std::move(bytes), format.encoding.value_or("UTF-8"),
          "name the file's encoding in data.encoding, such as cp1252, cp1251 or utf-16, or save it as UTF-8")),
      keeps_empty_rows_(choice.keeps_empty_rows),
      are_quotes_given_(format.quotes.has_value()),
      sample_(choice.sample),
      skipped_(choice.skipped_lines.value_or(std::set<std::size_t>())),
      finds_non_rows_(!choice.skipped_lines) {
  refill();
  skip_lines(format.skip_lines.value_or(0));
  fill_sample();
  const std::optional<char> announced = announced_separator(unread());
  if (announced) skip_lines(1);
  if (!format.skip_lines) skip_preamble(format, expected);
  splitter_ = RecordSplitter(announced ? Dialect{*announced, format.quotes.value_or(true)}
                                       : infer_dialect(unread(), at_end_, format, expected));
  find_header(format, expected);
}

void RecordReader::fail(std::string_view message) const {
  throw InputError(fmt::format("{}:{}: {}", file(), line_, message));
}

// Appends to `text`, which starts on `first_line`.
void RecordReader::load(std::size_t bytes, std::size_t first_line, std::string& text) {
  const std::size_t kept = text.size();
  at_end_ = !text_->read(bytes, first_line, text);
  if (const std::size_t nul = text.find('\0', kept); nul != std::string::npos) {
    line_ = first_line + kernels::count_line_ends(std::string_view(text).substr(0, nul));
    fail("there is a NUL byte here, so the file is not text; remove it, or name the encoding in data.encoding");
  }
}

void RecordReader::refill(std::size_t bytes) {
  buffer_.erase(0, position_);
  earlier_bytes_ += std::exchange(position_, 0);
  load(std::max(bytes, block_bytes), next_line_, buffer_);
  loaded_ = buffer_;
}

// Rows may be so wide that a block has too few to go by.
void RecordReader::fill_sample() {
  while (!at_end_ && unread().size() < longest_record_bytes / 4 && kernels::count_line_ends(unread()) < 5)
    refill(unread().size());
}

void RecordReader::check_cell_sizes() const {
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    if (cells_[i].size() <= longest_cell_bytes) continue;
    fail(fmt::format("cell {} is over the limit of {} MB", i + 1, longest_cell_bytes / 1'000'000));
  }
}

bool RecordReader::split_next() {
  line_ = next_line_;
  while (position_ < loaded_.size() || !at_end_) {
    // Each of several files that were joined end to end may have brought its own.
    if (unread().starts_with(byte_order_mark)) position_ += byte_order_mark.size();
    switch (splitter_.split(unread(), at_end_)) {
      case Outcome::needs_more_text:
        if (unread().size() >= longest_record_bytes) {
          fail(fmt::format("this row is over the limit of {} MB; check it for a quote that is never closed",
                           longest_record_bytes / 1'000'000));
        }
        refill(unread().size());
        continue;
      case Outcome::open_quote:
        fail(fmt::format("the quote that opens cell {} is never closed; close it, or set data.quotes to false",
                         splitter_.cells().size()));
      case Outcome::text_after_quote:
        fail(
            fmt::format("text follows the closing quote of cell {}; inside quotes, write a quote twice, or set "
                        "data.quotes to false",
                        splitter_.cells().size()));
      case Outcome::too_many_cells:
        fail(fmt::format("this row is far over the limit of {} columns", most_file_columns));
      case Outcome::record: break;
    }
    position_ += splitter_.bytes();
    next_line_ += splitter_.lines();
    cells_ = splitter_.cells();
    if (splitter_.bytes() > longest_cell_bytes) check_cell_sizes();
    return true;
  }
  return false;
}

void RecordReader::skip_lines(std::size_t count) {
  const Dialect resumed = dialect();
  splitter_ = RecordSplitter({Dialect::none, false});
  while (count > 0 && split_next()) --count;
  splitter_ = RecordSplitter(resumed);
}

void RecordReader::skip_preamble(const FileFormat& format, const ExpectedNames& expected) {
  if (finds_non_rows_) {
    const std::size_t count = count_preamble_lines(unread(), at_end_, format, expected);
    // Rows of missing values may be all that is above the first row with a value.
    const bool has_text =
        count > 0 && kernels::count_line_ends(unread().substr(0, unread().find_first_not_of(",;| \t\r\n"))) < count;
    if (has_text) skipped_.add(SkippedLines::Reason::preamble, next_line_, count);
  }
  if (!skipped_.has(next_line_)) return;
  while (skipped_.has(next_line_) && !unread().empty()) skip_lines(1);
  fill_sample();
}

void RecordReader::find_header(const FileFormat& format, const ExpectedNames& expected) {
  const Sample sample(unread(), at_end_, dialect(), sampled_rows);
  if (sample.records.empty()) {
    while (split_next()) {  // to report a fault, if that is why
      if (!all_empty(cells_)) fail("the table starts too far into the file; say where in data.skip_lines");
    }
    throw InputError(file() + " is empty");
  }
  const TableStart start = find_table_start(sample, format, expected);
  const Sample::Record& first = sample.records[start.record];
  line_ = next_line_ + first.lines_before;
  const bool may_start_with_missing =
      keeps_empty_rows_ && !start.is_header && start.record == 0 && first.cells.size() > 1;
  if (!may_start_with_missing) {
    position_ += first.offset;
    next_line_ = line_;
  }
  if (first.cells.size() > most_file_columns) {
    fail(fmt::format("this row has {} cells, over the limit of {} columns", first.cells.size(), most_file_columns));
  }
  if (start.record > 0) {
    notices_.push_back(fmt::format("{}: skipped {} above the table, which starts on line {} (data.skip_lines)", file(),
                                   counted(start.record, "row"), line_));
  }
  has_header_ = start.is_header;
  header_.resize(first.cells.size());
  auto records = std::span(sample.records).subspan(start.record + (has_header_ ? 1 : 0));
  const bool has_rule = has_header_ && !records.empty() && records.front().lines_before == first.lines_before + 1 &&
                        is_rule(records.front().cells);
  if (has_rule) records = records.subspan(1);
  if (has_header_) {
    std::ranges::copy(first.cells, header_.begin());
  } else if (has_default_names(first)) {
    notices_.push_back(fmt::format(
        "{}: line {} counts up from 0, and is read as a row; if it is a data frame's header, set data.skip_lines",
        file(), line_));
  }

  const std::size_t first_line = line_ - first.lines_before;
  if (finds_non_rows_) find_leading_non_rows(records, first_line, std::max(header_.size(), sample.width()));
  std::vector<Sample::Record> rows;
  std::ranges::copy_if(records, back_inserter(rows),
                       [&](const Sample::Record& record) { return !skipped_.has(first_line + record.lines_before); });
  if (has_header_) complete_header(first, rows);
  sample_columns(rows, format);
  if (has_header_) split_next();
  if (has_rule) split_next();
}

// Gives it a cell for each of the rows' cells.
void RecordReader::complete_header(const Sample::Record& header, std::span<const Sample::Record> rows) {
  if (dialect().separator == Dialect::blanks && starts_with_comment_mark(header, rows)) header_.erase(header_.begin());
  const bool is_quoted = unread().starts_with('"');
  if (!has_row_names(rows, header_.size(), dialect().separator, is_quoted)) return;
  header_.insert(header_.begin(), "");
  if (is_quoted) return;
  notices_.push_back(file() +
                     ": the header is one cell short, so each row's first cell is taken for its name; if that is "
                     "wrong, complete the header");
}

// What is no row must not sway what is inferred from the first rows.
void RecordReader::find_leading_non_rows(std::span<const Sample::Record> records, std::size_t first_line,
                                         std::size_t width) {
  // Where the header comes again, so do the lines under it, which must not pass for usual.
  const auto repeats_header = [&](const Sample::Record& record) { return std::ranges::equal(record.cells, header_); };
  pattern_ = std::make_shared<RowPattern>(std::span(records.begin(), std::ranges::find_if(records, repeats_header)),
                                          width, dialect().separator);
  const std::size_t second_headers = has_header_ ? count_second_headers(records, *pattern_, keeps_empty_rows_) : 0;
  for (const Sample::Record& record : records.first(second_headers)) {
    skipped_.add(SkippedLines::Reason::second_header, first_line + record.lines_before, record.lines);
    second_headers_.emplace_back(record.cells.begin(), record.cells.end());
  }
  records = records.subspan(second_headers);
  if (second_headers > 0) pattern_ = std::make_shared<RowPattern>(records, width, dialect().separator);
  for (const Sample::Record& record : records) {
    if (is_comment(record, *pattern_)) skipped_.add(SkippedLines::Reason::comment, first_line + record.lines_before, 1);
  }
  first_row_line_ =
      records.empty() ? std::numeric_limits<std::size_t>::max() : first_line + records.front().lines_before;
  if (at_end_) find_footnotes();
}

// Footnotes are known by there being no row under them, so the end of the file is looked at before it is reached.
void RecordReader::find_footnotes() {
  if (has_seen_end_ || unread().size() > most_footnote_bytes) return;
  if (!at_end_) refill();
  if (!at_end_ || unread().size() > most_footnote_bytes) return;
  has_seen_end_ = true;
  const Sample end(unread(), true, dialect(), most_footnote_bytes, Sample::Faults::pass);
  auto records = std::span(end.records);
  const auto is_in_head = [&](const Sample::Record& record) {
    return next_line_ + record.lines_before < first_row_line_;
  };
  while (!records.empty() && is_in_head(records.front())) records = records.subspan(1);
  const std::size_t notes = count_footnotes(records, *pattern_);
  if (notes == 0 || (notes == 1 && is_closing_line(records.back().cells))) return;
  // With the rows of bare separators that set them apart.
  const Sample::Record& last_row = records[records.size() - notes - 1];
  const std::size_t first = last_row.lines_before + last_row.lines;
  skipped_.add(SkippedLines::Reason::footnote, next_line_ + first,
               records.back().lines_before + records.back().lines - first);
}

void RecordReader::note_comment() {
  const Sample next(unread(), at_end_, dialect(), 1, Sample::Faults::pass);
  if (!next.records.empty() && is_comment(next.records.front(), *pattern_)) {
    skipped_.add(SkippedLines::Reason::comment, next_line_, 1);
  }
}

// Lines are skipped as they stand, since a note need not keep the rules for quotes.
bool RecordReader::split_unskipped() {
  for (;;) {
    if (!sample_.is_everything()) pass_unsampled_lines();
    if (finds_non_rows_) {
      find_footnotes();
      if (may_start_comment(unread(), *pattern_)) note_comment();
    }
    if (!skipped_.has(next_line_) || (at_end_ && unread().empty())) return split_next();
    skip_lines(1);
  }
}

void RecordReader::sample_columns(std::span<const Sample::Record> rows, const FileFormat& format) {
  decimals_.resize(header_.size());
  const Sentinels sentinels(format.missing);
  for (const Sample::Record& row : rows) {
    if (is_closing_line(row.cells)) continue;
    for (std::size_t i = 0; i < std::min(row.cells.size(), decimals_.size()); ++i) {
      if (!sentinels.has_text(row.cells[i])) decimals_[i].observe(row.cells[i]);
      if (!row.cells[i].empty()) filled_width_ = std::max(filled_width_, i + 1);
    }
  }
}

// Separators at the ends of lines may come and go, as long as nothing is in or named for the cells that they make.
void RecordReader::check_row() const {
  const std::size_t width = header_.size();
  const bool fits =
      cells_.size() >= width
          ? all_empty(cells_.subspan(width))
          : has_header_ && std::ranges::all_of(std::span(header_).subspan(cells_.size()), &std::string::empty);
  if (!fits) {
    fail(fmt::format("this row has {}, but the {} has {}; {}", counted(cells_.size(), "cell"),
                     has_header_ ? "header" : "first row", width,
                     cells_.size() > width ? "put quotes round cells that hold the separator, or set data.separator"
                                           : "complete it, or remove it if it is a note"));
  }
}

void RecordReader::note_total_label() {
  hidden_column_.reset();
  std::optional<TotalLabel> label = total_label_of(cells_);
  if (!label) return;
  const ColumnPattern& column = pattern_->column(label->column);
  label->line = line_;
  label->is_among_values = label->kind != TotalLabel::Kind::blank && column.holds_only_values() &&
                           (label->kind == TotalLabel::Kind::total || !column.recurs(cells_[label->column]));
  if (label->is_among_values) {
    hidden_column_ = label->column;
    oddities_.hidden_labels.add(line_);
  }
  if (!keeps_empty_rows_) oddities_.total_labels.push_back(*label);
}

void RecordReader::note_tall_row() {
  if (!keeps_empty_rows_) oddities_.tall_rows.emplace_back(line_, splitter_.lines());
  if (header_.size() == 1 || are_quotes_given_) return;
  const std::string_view record = loaded_.substr(position_ - splitter_.bytes(), splitter_.bytes());
  if (has_a_row_on_each_line(record, dialect().separator, header_.size())) oddities_.swallowing_quotes.add(line_);
}

bool RecordReader::is_sampled(std::size_t line) {
  if (!sample_.listed) return sample_.is_everything() || sample_.draws(line);
  const std::vector<std::size_t>& lines = *sample_.listed;
  while (next_sampled_ < lines.size() && lines[next_sampled_] < line) ++next_sampled_;
  return next_sampled_ < lines.size() && lines[next_sampled_] == line;
}

// Most need not even be split.
void RecordReader::pass_unsampled_lines() {
  while (!is_sampled(next_line_) && !skipped_.has(next_line_) &&
         (!text_ || unread().size() > 2 * most_footnote_bytes)) {
    const std::size_t end = unread().substr(0, most_footnote_bytes).find('\n');
    if (end == std::string_view::npos || end < 2) return;
    const std::string_view line = unread().substr(0, end);
    if (line.find('"') != std::string_view::npos || line.find('\r') < end - 1) return;
    position_ += end + 1;
    ++next_line_;
    ++oddities_.unsampled_rows;
  }
}

void RecordReader::take_row() {
  check_row();
  if (finds_non_rows_) note_total_label();
  if (splitter_.lines() > 1) note_tall_row();
  if (header_.size() != 1) oddities_.empty_rows -= waiting_lines_.size();
  waiting_lines_.push_back(line_);
}

// Rows of missing values wait for a row that has more: at the end of the file they are padding.
bool RecordReader::find_row() {
  const bool one_column = header_.size() == 1;
  const auto is_here = [&](const std::vector<std::string>& cells) { return std::ranges::equal(cells_, cells); };
  while (split_unskipped()) {
    if (splitter_.is_blank_line()) {
      if (one_column) waiting_lines_.push_back(line_);
    } else if (header_.size() > most_columns_all_missing && all_empty(cells_)) {
      if (keeps_empty_rows_) waiting_lines_.push_back(line_);
      ++oddities_.empty_rows;
    } else if (!one_column && has_header_ && is_here(header_) && !looks_like_number(cells_.back())) {
      ++oddities_.repeated_headers;
    } else if (oddities_.repeated_headers > 0 && std::ranges::any_of(second_headers_, is_here)) {
      skipped_.add(SkippedLines::Reason::second_header, line_, splitter_.lines());
    } else if (!is_sampled(line_)) {
      ++oddities_.unsampled_rows;
    } else if (!is_closing_line(cells_)) {
      take_row();
      return true;
    }
  }
  waiting_lines_.clear();
  return false;
}

bool RecordReader::next() {
  if (waiting_lines_.empty() && !find_row()) return false;
  line_ = waiting_lines_.front();
  waiting_lines_.pop_front();
  cells_ = waiting_lines_.empty() ? splitter_.cells() : std::span<const std::string_view>();
  return true;
}

Notices RecordReader::notices() const {
  Notices all = notices_;
  std::ranges::move(oddities_.notices(file()), back_inserter(all));
  return all;
}

}  // namespace adanet
