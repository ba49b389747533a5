#include "adanet/data/csv/record_splitter.h"

#include <algorithm>

#include "adanet/data/cells/padding.h"
#include "adanet/data/limits.h"
#include "adanet/kernels/counting.h"

namespace adanet {
namespace {

constexpr std::size_t most_cells = 10 * most_file_columns;

bool ends_line(char letter) { return letter == '\n' || letter == '\r'; }

}  // namespace

const char* RecordSplitter::skip_padding(const char* at, const char* end) const {
  while (at != end && (*at == ' ' || (*at == '\t' && dialect_.separator != '\t'))) ++at;
  return at;
}

const char* RecordSplitter::read_plain(const char* at, const char* end) {
  const char separator = dialect_.separator;
  const char other = separator == Dialect::blanks ? '\t' : separator;
  const char* const start = at;
  while (at != end && *at != separator && *at != other && !ends_line(*at)) ++at;
  cells_.push_back(unpadded({start, at}));
  return at;
}

void RecordSplitter::read_plain_line(std::string_view text) {
  cells_.resize(plain_.ends().size());
  std::string_view* cell = cells_.data();
  for (std::size_t start = 0; const std::size_t end : plain_.ends()) {
    *cell++ = {text.data() + start, end - start};
    start = end + 1;
  }
  if (plain_.may_be_padded()) std::ranges::transform(cells_, cells_.begin(), unpadded);
}

// Returns what follows the closing quote, or null if the text ends first.
const char* RecordSplitter::read_quoted(const char* opening, const char* end) {
  const char* closing = std::find(opening + 1, end, '"');
  const char* const first_quote = closing;
  while (end - closing >= 2 && closing[1] == '"') closing = std::find(closing + 2, end, '"');
  std::string_view& cell = cells_.emplace_back(opening + 1, closing);
  if (closing == end) return nullptr;
  quoted_ = true;
  lines_ += kernels::count_line_ends(cell);
  if (closing != first_quote) {
    std::string& text = rewritten_.emplace_back();
    for (std::size_t i = 0; i < cell.size(); i += cell[i] == '"' ? 2 : 1) text += cell[i];
    cell = text;
  }
  cell = unpadded(cell);
  return closing + 1;
}

RecordSplitter::Outcome RecordSplitter::split(std::string_view text, bool is_all) {
  if (!rewritten_.empty()) rewritten_.clear();
  lines_ = 1;
  quoted_ = false;
  if (dialect_.separator != Dialect::blanks && plain_.scan(text, dialect_.separator, most_cells)) {
    read_plain_line(text);
    return end_record(text, plain_.ends().back(), is_all);
  }
  cells_.clear();
  const char* const end = text.data() + text.size();
  const char* at = skip_padding(text.data(), end);
  for (;;) {
    const bool opens_quote = dialect_.quotes && at != end && *at == '"';
    const char* const cell_end = opens_quote ? read_quoted(at, end) : read_plain(at, end);
    if (cell_end == nullptr) return is_all ? Outcome::open_quote : Outcome::needs_more_text;
    at = skip_padding(cell_end, end);
    if (at == end || ends_line(*at)) break;
    if (dialect_.separator == Dialect::blanks ? at == cell_end : *at != dialect_.separator) {
      return Outcome::text_after_quote;
    }
    if (cells_.size() > most_cells) return Outcome::too_many_cells;
    if (dialect_.separator != Dialect::blanks) at = skip_padding(at + 1, end);
  }
  return end_record(text, static_cast<std::size_t>(at - text.data()), is_all);
}

RecordSplitter::Outcome RecordSplitter::end_record(std::string_view text, std::size_t length, bool is_all) {
  const std::string_view rest = text.substr(length);
  if (rest.size() < 2 && !is_all) return Outcome::needs_more_text;
  bytes_ = length + std::min<std::size_t>(rest.size(), rest.starts_with("\r\n") ? 2 : 1);
  return Outcome::record;
}

}  // namespace adanet
