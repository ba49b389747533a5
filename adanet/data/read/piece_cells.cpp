#include "adanet/data/read/piece_cells.h"

#include <algorithm>

#include "adanet/data/cells/codes.h"
#include "adanet/data/cells/number_reader.h"
#include "adanet/data/read/short_decimals.h"

namespace adanet {

PieceCells::PieceCells(std::optional<Decimal> plain, const Sentinels& sentinels, std::size_t most_rows)
    : plain_(plain), sentinels_(&sentinels) {
  block_.reserve(most_rows);
}

std::optional<char> PieceCells::separator() const {
  if (!plain_ || !sentinels_->empty()) return std::nullopt;
  return plain_ == Decimal::infer ? ShortDecimals::no_separator : plain_ == Decimal::comma ? ',' : '.';
}

NumberBlock::Code PieceCells::code_of(std::string_view cell) {
  if (plain_ && cell.empty()) return NumberBlock::missing;
  const std::optional<double> number = plain_ && !is_code(cell) ? parse_plain(cell, *plain_) : std::nullopt;
  if (number && (sentinels_->empty() || (!sentinels_->has_number(*number) && !sentinels_->has_text(cell)))) {
    has_long_number_ = has_long_number_ || *number != 0;
    return block_.code_of(*number);
  }
  const std::uint32_t position = listed_.add(cell);
  if (position == codes_.size()) codes_.push_back(block_.pending_code());
  return codes_[position];
}

// With no numbers between them, pending codes follow one another.
std::vector<std::uint32_t> PieceCells::positions() const {
  std::vector<std::uint32_t> positions(block_.codes().begin(), block_.codes().end());
  for (std::uint32_t& position : positions) position -= codes_.front();
  return positions;
}

std::size_t PieceCells::first_row_of(std::size_t position) const {
  return static_cast<std::size_t>(std::ranges::find(block_.codes(), codes_[position]) - block_.codes().begin());
}

}  // namespace adanet
