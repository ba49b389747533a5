// BinEdges::assign, for each instruction set.

#include <cmath>

#include "subnetworks/trees/columns/bins.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "subnetworks/trees/columns/bin_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace adanet::trees::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t group = 16;

HWY_INLINE std::size_t count_below(const float* edges, float value) {
  constexpr hn::CappedTag<float, group> tag;
  std::size_t count = 0;
  for (std::size_t i = 0; i < group; i += hn::Lanes(tag))
    count += hn::CountTrue(tag, hn::Lt(hn::LoadU(tag, edges + i), hn::Set(tag, value)));
  return count;
}

// Two steps with no branch: to a group of edges, and within it. The last edge is infinite, and so below nothing.
void search_bins(const std::array<float, most_bins>& uppers, std::size_t missing_bin, std::span<const float> values,
                 Bin* bins) {
  std::array<float, group> lasts{};
  for (std::size_t i = 0; i < group; ++i) lasts.at(i) = uppers.at(i * group + group - 1);
  for (const float value : values) {
    const std::size_t first = group * count_below(lasts.data(), value);
    const std::size_t bin = first + count_below(&uppers[first], value);
    *bins++ = static_cast<Bin>(std::isnan(value) ? missing_bin : bin);
  }
}

}  // namespace adanet::trees::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::trees {

HWY_EXPORT(search_bins);

void BinEdges::assign(std::span<const float> values, std::span<Bin> bins) const {
  HWY_DYNAMIC_DISPATCH(search_bins)(uppers_, count_, values, bins.data());
}

}  // namespace adanet::trees
#endif
