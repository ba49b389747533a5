#include "adanet/data/read/short_decimals.h"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/data/read/short_decimals.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace adanet::HWY_NAMESPACE {

static_assert(std::endian::native == std::endian::little);

// It has no branch, so that the compiler can put a cell in each lane.
HWY_INLINE NumberBlock::Code code_of(std::uint64_t bytes, std::uint64_t form, std::uint64_t separators) {
  constexpr std::uint64_t ones = 0x0101010101010101U;
  constexpr std::uint64_t zeros = ones * '0';
  constexpr std::uint64_t tops = ones * 0x80;
  const std::uint64_t size = form >> 1U;
  const std::uint64_t starts_with_zero = (bytes & 0xFFU) == '0' ? 1 : 0;

  // The last byte goes to the top, and zeros fill up the front.
  const std::uint64_t unused_bits = 8 * (8 - size) & 63U;
  bytes = (bytes ^ zeros) << unused_bits ^ zeros;

  // The bytes before the first separator move up over it.
  const std::uint64_t differences = bytes ^ separators;
  const std::uint64_t found = (differences - ones) & ~differences & tops;
  const std::uint64_t up_to_separator = found ^ (found - 1);
  const std::uint64_t fraction = found == 0 ? 0 : ~up_to_separator;
  bytes = found == 0 ? bytes : (bytes & fraction) | ((bytes << 8U | '0') & up_to_separator);
  const std::uint64_t places = (fraction & ones) * ones >> 56U;

  std::uint64_t digits = bytes - zeros;
  std::uint64_t faults = (digits | (digits + ones * (0x80 - 10))) & tops;
  faults |= (size - 1) >> 3U;
  faults |= found == 0 ? (0 - starts_with_zero) & (size - 1) : (size == 1 ? 1 : 0);
  digits = (digits * 10 + (digits >> 8U)) & 0x00FF00FF00FF00FFU;
  digits = (digits * 100 + (digits >> 16U)) & 0x0000FFFF0000FFFFU;
  digits = digits * 10'000 + (digits >> 32U);
  const NumberBlock::Code code = NumberBlock::code_of(
      static_cast<std::uint32_t>(form & 1U), static_cast<std::uint32_t>(digits), static_cast<std::uint32_t>(places));
  return faults == 0 ? code : ShortDecimals::none;
}

bool parse_short_decimals(const std::uint64_t* bytes, const std::uint64_t* forms, const std::uint64_t* separators,
                          std::span<NumberBlock::Code> codes) {
  NumberBlock::Code highest = 0;
  for (std::size_t i = 0; i < codes.size(); ++i) {
    codes[i] = code_of(bytes[i], forms[i], separators[i]);
    highest = std::max(highest, codes[i]);
  }
  return highest == ShortDecimals::none;
}

}  // namespace adanet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet {

HWY_EXPORT(parse_short_decimals);

ShortDecimals::ShortDecimals(std::string_view separators, std::string_view text)
    : count_(separators.size()),
      start_(reinterpret_cast<std::uintptr_t>(text.data())),
      safe_length_(text.size() - std::min(text.size(), sizeof(std::uint64_t))) {
  constexpr std::size_t widest_vector = 16;
  for (const char separator : separators)
    separators_.push_back(0x0101010101010101U * static_cast<unsigned char>(separator));
  const std::size_t padded = (separators.size() + widest_vector - 1) / widest_vector * widest_vector;
  separators_.resize(padded);
  bytes_.resize(padded, '0');
  forms_.resize(padded, 2);
}

bool ShortDecimals::parse_gathered(NumberBlock::Code* codes) const {
  return HWY_DYNAMIC_DISPATCH(parse_short_decimals)(bytes_.data(), forms_.data(), separators_.data(), {codes, width()});
}

}  // namespace adanet
#endif
