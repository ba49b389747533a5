// The part of RecordReader that shares a file's rows among threads.
//
// Only a reader that starts at the top knows whether a line break is inside quotes. So pieces are cut where a row most
// likely ends, and a wrong guess shows as a fault: the piece before it ends within a quote. Every fault is left for
// `next`, which meets it again if it is real.

#include <algorithm>
#include <utility>

#include "adanet/base/error.h"
#include "adanet/base/parallel.h"
#include "adanet/data/csv/record_reader.h"
#include "adanet/kernels/counting.h"

namespace adanet {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::size_t count_quotes(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count(text.substr(std::min(text.find('"'), text.size())), '"'));
}

/// The length of the text up to a line's end from `least` on, preferably after an even number of quote marks.
std::size_t likely_row_end(std::string_view text, std::size_t least, bool has_quotes) {
  constexpr std::size_t most_lines_tried = 1000;
  const std::size_t first = text.find('\n', least);
  if (first == nowhere) return nowhere;
  std::size_t end = first;
  std::size_t quotes = has_quotes ? count_quotes(text.substr(0, end)) : 0;
  for (std::size_t tried = 0; quotes % 2 == 1; ++tried) {
    const std::size_t next = text.find('\n', end + 1);
    if (next == nowhere || tried == most_lines_tried) return first + 1;  // as after a mark for inches
    quotes += count_quotes(text.substr(end, next - end));
    end = next;
  }
  return end + 1;
}

}  // namespace

RecordReader::RecordReader(const RecordReader& whole, const Piece& piece)
    : file_(whole.file_),
      loaded_(piece.text),
      at_end_(true),
      splitter_(whole.dialect()),
      next_line_(piece.first_line),
      has_header_(whole.has_header_),
      header_(whole.header_),
      keeps_empty_rows_(false),
      are_quotes_given_(whole.are_quotes_given_),
      sample_(whole.sample_),
      skipped_(whole.skipped_.between(piece.first_line, piece.first_line + piece.lines)),
      finds_non_rows_(whole.finds_non_rows_),
      pattern_(whole.pattern_),
      has_seen_end_(true) {
  if (!sample_.listed) return;
  next_sampled_ =
      static_cast<std::size_t>(std::ranges::lower_bound(*sample_.listed, piece.first_line) - sample_.listed->begin());
}

// Each column of a piece has a cost of its own, so a wide table's pieces are larger.
std::size_t RecordReader::piece_bytes() const {
  constexpr std::size_t least = std::size_t{1} << 20U;
  constexpr std::size_t for_a_column = 400;
  return std::clamp(for_a_column * header_.size(), least, 8 * least);
}

// What may be the file's last lines are left, since they could be notes.
std::vector<RecordReader::Piece> RecordReader::cut_pieces(std::size_t most_pieces, std::size_t most_rows) const {
  std::vector<Piece> pieces;
  std::string_view rest = unread().substr(0, unread().size() - std::min(unread().size(), most_footnote_bytes + 1));
  while (pieces.size() < most_pieces) {
    const std::size_t end = likely_row_end(rest, piece_bytes(), dialect().quotes);
    if (end == nowhere) break;
    pieces.push_back({rest.substr(0, end)});
    rest.remove_prefix(end);
  }
  parallel_for(pieces.size(), [&](std::size_t i) { pieces[i].lines = kernels::count_line_ends(pieces[i].text); });
  for (std::size_t i = 0, lines = 0; i < pieces.size(); ++i) {
    pieces[i].first_line = next_line_ + lines;
    lines += pieces[i].lines;
    if (lines > most_rows) pieces.resize(i);
  }
  return pieces;
}

std::size_t RecordReader::read_pieces(std::size_t most_pieces, std::size_t most_rows, const PieceVisitor& visit) {
  // In such a table, what a line is depends on other lines.
  const bool may_repeat_second_header = !second_headers_.empty() && oddities_.repeated_headers > 0;
  if (header_.size() == 1 || keeps_empty_rows_ || may_repeat_second_header) return 0;
  const std::size_t wanted_bytes = most_pieces * piece_bytes() + piece_bytes() / 2;
  if (!at_end_ && unread().size() < wanted_bytes / 2) refill(wanted_bytes - unread().size());
  const std::vector<Piece> pieces = cut_pieces(most_pieces, most_rows);
  if (pieces.empty()) return 0;

  const auto bytes_before = [&](std::size_t piece) {
    return static_cast<std::size_t>(pieces[piece].text.data() - unread().data());
  };
  const std::size_t cut_bytes = bytes_before(pieces.size() - 1) + pieces.back().text.size();
  const std::size_t later_line = pieces.back().first_line + pieces.back().lines;
  std::vector<std::unique_ptr<RecordReader>> finished(pieces.size());
  parallel_queue(1 + pieces.size(), [&](std::size_t task) {
    if (task == 0) {
      next_buffer_ = unread().substr(cut_bytes);
      if (!at_end_ && next_buffer_.size() < wanted_bytes)
        load(wanted_bytes - next_buffer_.size(), later_line, next_buffer_);
      return;
    }
    const std::size_t i = task - 1;
    try {
      std::unique_ptr<RecordReader> reader(new RecordReader(*this, pieces[i]));
      visit(i, *reader, pieces[i].lines);
      if (second_headers_.empty() || reader->oddities_.repeated_headers == 0) finished[i] = std::move(reader);
    } catch (const InputError&) {
      return;
    }
  });

  std::size_t standing = 0;
  for (; standing < pieces.size() && finished[standing]; ++standing) {
    oddities_.add(finished[standing]->oddities_);
    skipped_.add(finished[standing]->skipped_);
    next_line_ += pieces[standing].lines;
  }
  if (standing < pieces.size()) next_buffer_.insert(0, unread().substr(0, cut_bytes).substr(bytes_before(standing)));
  buffer_.swap(next_buffer_);
  loaded_ = buffer_;
  earlier_bytes_ += std::exchange(position_, 0);
  return standing;
}

}  // namespace adanet
