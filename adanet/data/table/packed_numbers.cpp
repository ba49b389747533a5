#include "adanet/data/table/packed_numbers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace adanet {
namespace {

constexpr std::uint32_t most_places = 14;

/// By a code's sign and places. Both the digits and these are exact, so their quotient is the double that is nearest to
/// the decimal, which is what parsing gives.
constexpr std::array<double, 32> divisors = [] {
  std::array<double, 32> all{};
  all.fill(std::numeric_limits<double>::quiet_NaN());
  double power = 1;
  for (std::size_t places = 0; places <= most_places; ++places, power *= 10) {
    all.at(places) = power;
    all.at(16 + places) = -power;
  }
  return all;
}();

}  // namespace

NumberBlock::NumberBlock(std::span<const double> numbers) {
  reserve(numbers.size());
  for (const double number : numbers) add(code_of(number));
}

// If any number of places gives it back, then so do the most that fit.
NumberBlock::Code NumberBlock::code_of(double number) {
  if (std::isnan(number)) return missing;
  const double size = std::abs(number);
  std::uint32_t places = 0;
  for (std::uint32_t more = 1; more <= most_places; ++more) places += size * divisors[more] <= digit_mask ? 1 : 0;
  if (size <= digit_mask) {
    const auto digits = static_cast<std::uint32_t>(std::lrint(size * divisors[places]));
    if (digits / divisors[places] == size) return code_of(std::signbit(number) ? 1 : 0, digits, places);
  }
  const Code code = pending_code();
  settle(code, number);
  return code;
}

NumberBlock::Code NumberBlock::pending_code() {
  others_.push_back(0);
  return other_tag << digit_bits | static_cast<Code>(others_.size() - 1);
}

bool NumberBlock::has_nonzero_decimal() const {
  return std::ranges::any_of(codes_,
                             [](Code code) { return code >> digit_bits != other_tag && (code & digit_mask) != 0; });
}

void NumberBlock::close() {
  Code missing_ones = 0;  // as wide as the codes, so that the loop vectorises
  for (const Code code : codes_) missing_ones |= code == missing ? 1 : 0;
  has_missing_ = missing_ones != 0 || std::ranges::any_of(others_, [](double number) { return std::isnan(number); });
  if (2 * others_.size() > codes_.size() && !codes_.empty()) {
    std::vector<double> all(codes_.size());
    read(0, all);
    others_ = std::move(all);
    codes_.clear();
  }
  if (codes_.capacity() > codes_.size() + codes_.size() / 16) codes_.shrink_to_fit();
  others_.shrink_to_fit();
}

void NumberBlock::read(std::size_t first, std::span<double> numbers) const {
  if (codes_.empty()) {
    std::ranges::copy(std::span(others_).subspan(first, numbers.size()), numbers.begin());
    return;
  }
  const std::span<const Code> codes = std::span(codes_).subspan(first, numbers.size());
  // Columns are read by turns, a few rows of each, which is more streams than the hardware follows.
  constexpr std::size_t line = 16;
  constexpr std::size_t most_announced = 256;
  const std::size_t end = first + codes.size();
  for (std::size_t i = end; i < std::min(end + std::min(codes.size(), most_announced), codes_.size()); i += line)
    __builtin_prefetch(&codes_[i]);
  for (std::size_t i = 0; i < codes.size(); ++i)
    numbers[i] = static_cast<std::int32_t>(codes[i] & digit_mask) / divisors[codes[i] >> digit_bits];
  for (std::size_t i = 0; i < codes.size() && !others_.empty(); ++i) {
    if (codes[i] >> digit_bits == other_tag) numbers[i] = others_[codes[i] & digit_mask];
  }
}

void PackedNumbers::append(NumberBlock block) {
  block.close();
  if (block.rows() == 0) return;
  ends_.push_back(rows() + block.rows());
  bytes_ += block.bytes() + sizeof block;
  blocks_.push_back(std::move(block));
}

void PackedNumbers::append(std::span<const double> numbers) {
  constexpr std::size_t block_rows = 8192;
  for (std::size_t first = 0; first < numbers.size(); first += block_rows)
    append(NumberBlock(numbers.subspan(first, std::min(block_rows, numbers.size() - first))));
}

void PackedNumbers::append(PackedNumbers&& more) {
  PackedNumbers taken = std::move(more);
  for (NumberBlock& block : taken.blocks_) append(std::move(block));
}

bool PackedNumbers::has_missing() const { return std::ranges::any_of(blocks_, &NumberBlock::has_missing); }

void PackedNumbers::read(std::size_t first, std::span<double> numbers) const {
  for (auto i = static_cast<std::size_t>(std::ranges::upper_bound(ends_, first) - ends_.begin()); !numbers.empty();
       ++i) {
    if (i < forgotten_blocks_) throw std::logic_error("a column was read after it had been let go");
    const std::size_t count = std::min(numbers.size(), ends_[i] - first);
    blocks_[i].read(first - (ends_[i] - blocks_[i].rows()), numbers.first(count));
    numbers = numbers.subspan(count);
    first += count;
  }
}

std::vector<double> PackedNumbers::unpack() const {
  std::vector<double> numbers(rows());
  read(0, numbers);
  return numbers;
}

void PackedNumbers::forget_before(std::size_t row) {
  while (forgotten_blocks_ < ends_.size() && ends_[forgotten_blocks_] <= row) blocks_[forgotten_blocks_++] = {};
}

}  // namespace adanet
