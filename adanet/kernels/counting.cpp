#include "adanet/kernels/counting.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/counting.cpp"
#include <hwy/foreach_target.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

std::size_t count_beyond(std::span<const double> values, double centre, double distance) {
  const hn::ScalableTag<double> doubles;
  std::size_t count = 0;
  for (; values.size() >= hn::Lanes(doubles); values = values.subspan(hn::Lanes(doubles))) {
    const auto distances = hn::Abs(hn::LoadU(doubles, values.data()) - hn::Set(doubles, centre));
    count += hn::CountTrue(doubles, distances > hn::Set(doubles, distance));
  }
  for (const double value : values) count += std::abs(value - centre) > distance ? 1 : 0;
  return count;
}

std::size_t count_line_ends(std::string_view text) {
  const hn::ScalableTag<std::uint8_t> bytes;
  const auto find = [&](std::size_t at, char letter) HWY_ATTR {
    return hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(&text[at])) == hn::Set(bytes, letter);
  };
  std::size_t count = 0;
  std::size_t at = 0;
  for (; at + hn::Lanes(bytes) < text.size(); at += hn::Lanes(bytes))
    count += hn::CountTrue(bytes, hn::Or(find(at, '\n'), hn::AndNot(find(at + 1, '\n'), find(at, '\r'))));
  for (; at < text.size(); ++at)
    count += text[at] == '\n' || (text[at] == '\r' && text.substr(at + 1, 1) != "\n") ? 1 : 0;
  return count;
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(count_beyond);
HWY_EXPORT(count_line_ends);

std::size_t count_beyond(std::span<const double> values, double centre, double distance) {
  return HWY_DYNAMIC_DISPATCH(count_beyond)(values, centre, distance);
}

std::size_t count_line_ends(std::string_view text) { return HWY_DYNAMIC_DISPATCH(count_line_ends)(text); }

}  // namespace adanet::kernels
#endif
