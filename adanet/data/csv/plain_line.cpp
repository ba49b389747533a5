#include "adanet/data/csv/plain_line.h"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/data/csv/plain_line.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace adanet::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

PlainLine::Found scan_line(std::string_view text, char separator, std::size_t most_cells,
                           std::vector<std::uint32_t>& places) {
  constexpr hn::CappedTag<std::int8_t, 64> byte_tag;
  constexpr std::size_t look_ahead = 1024;  // since another core loaded the text
  const auto bits_of = [&](auto mask) HWY_ATTR {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(byte_tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
  };
  const std::size_t lanes = hn::Lanes(byte_tag);
  PlainLine::Found found;
  for (std::size_t at = 0; at + lanes <= text.size() && found.cells <= most_cells; at += lanes) {
    __builtin_prefetch(text.data() + std::min(at + look_ahead, text.size()));
    const auto bytes = hn::LoadU(byte_tag, reinterpret_cast<const std::int8_t*>(text.data() + at));
    const auto find = [&](char letter) HWY_ATTR { return hn::Eq(bytes, hn::Set(byte_tag, letter)); };
    const std::uint64_t ends = bits_of(hn::Or(find('\n'), find('\r')));
    const std::uint64_t in_line = (ends - 1) & ~ends;
    if ((bits_of(find('"')) & in_line) != 0) break;
    std::uint64_t breaks = bits_of(find(separator)) & in_line;
    // As signed bytes, those of a no-break space are below a space too.
    found.may_be_padded |= (bits_of(hn::Lt(bytes, hn::Set(byte_tag, ' ' + 1))) & in_line & ~breaks) != 0;
    breaks |= ends & -ends;
    if (places.size() < found.cells + lanes + 8) places.resize(2 * (found.cells + lanes + 8));
    std::uint32_t* next = &places[found.cells];
    found.cells += static_cast<std::size_t>(std::popcount(breaks));
    // Several at a time, even if some are not there, so that the loop's length seldom changes.
    do {
      for (int i = 0; i < 6; ++i, breaks &= breaks - 1)
        *next++ = static_cast<std::uint32_t>(at + std::countr_zero(breaks));
    } while (breaks != 0);
    if (ends != 0 && found.cells <= most_cells) return found;
  }
  return {};
}

}  // namespace adanet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet {

HWY_EXPORT(scan_line);

bool PlainLine::scan(std::string_view text, char separator, std::size_t most_cells) {
  found_ = HWY_DYNAMIC_DISPATCH(scan_line)(text, separator, most_cells, ends_);
  return found_.cells > 0;
}

}  // namespace adanet
#endif
