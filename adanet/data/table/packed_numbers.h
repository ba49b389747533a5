#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace adanet {

/// A run of a column's numbers, each exactly as it was. One of up to eight decimal digits takes four bytes.
class NumberBlock {
 public:
  /// Stands for a number. From the top: a sign, the decimal places, and the digits.
  using Code = std::uint32_t;
  static constexpr Code missing = 0xF8000000U;

  NumberBlock() = default;
  explicit NumberBlock(std::span<const double> numbers);

  /// For at most eight digits, and as many places. `sign` is 1 for a negative number.
  static Code code_of(std::uint32_t sign, std::uint32_t digits, std::uint32_t places) {
    return sign << 31U | places << digit_bits | digits;
  }
  Code code_of(double number);
  /// For a number that `settle` is yet to give. Those of successive calls follow one another.
  Code pending_code();
  void settle(Code pending, double number) { others_[pending & digit_mask] = number; }

  void reserve(std::size_t rows) { codes_.reserve(rows); }
  void add(Code code) { codes_.push_back(code); }
  void add(std::span<const Code> codes) { codes_.insert(codes_.end(), codes.begin(), codes.end()); }
  std::span<const Code> codes() const { return codes_; }
  /// Whether any code is for a decimal other than zero.
  bool has_nonzero_decimal() const;

  /// Takes its smallest form. Nothing can then be added.
  void close();

  std::size_t rows() const { return codes_.empty() ? others_.size() : codes_.size(); }
  std::size_t bytes() const { return codes_.capacity() * sizeof(Code) + others_.capacity() * sizeof(double); }
  /// Of a closed block.
  bool has_missing() const { return has_missing_; }
  void read(std::size_t first, std::span<double> numbers) const;

 private:
  static constexpr std::uint32_t digit_bits = 27;
  static constexpr Code digit_mask = (1U << digit_bits) - 1;
  /// In place of a sign and places, this says that the digits are a position in `others_`.
  static constexpr std::uint32_t other_tag = 15;

  /// Empty if most numbers were no short decimals. `others_` then has them all, in order.
  std::vector<Code> codes_;
  std::vector<double> others_;
  bool has_missing_ = false;
};

/// A long column of numbers, in blocks that can be let go as they are encoded.
class PackedNumbers {
 public:
  void append(NumberBlock block);
  void append(std::span<const double> numbers);
  /// Takes the other's blocks.
  void append(PackedNumbers&& more);

  std::size_t rows() const { return ends_.empty() ? 0 : ends_.back(); }
  std::size_t bytes() const { return bytes_; }
  bool has_missing() const;

  /// Threads may share it.
  void read(std::size_t first, std::span<double> numbers) const;
  std::vector<double> unpack() const;
  /// The rows before this one will not be read again.
  void forget_before(std::size_t row);

 private:
  std::vector<NumberBlock> blocks_;
  /// The row after each block.
  std::vector<std::size_t> ends_;
  std::size_t forgotten_blocks_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace adanet
