#include "adanet/events/event.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "adanet/text/text.h"

namespace adanet::events {

Histogram Histogram::of(std::span<const float> values) {
  auto finite = values | std::views::filter([](float value) { return std::isfinite(value); });
  if (finite.empty()) return {};
  const auto [lowest, highest] = std::ranges::minmax(finite);
  const std::size_t buckets = lowest < highest ? 30 : 1;
  Histogram histogram{.min = lowest, .max = highest, .counts = std::vector<double>(buckets)};
  const double width = (histogram.max - histogram.min) / static_cast<double>(buckets);
  for (std::size_t i = 1; i < buckets; ++i) histogram.limits.push_back(lowest + width * static_cast<double>(i));
  histogram.limits.push_back(highest);
  for (const double value : finite) {
    histogram.count += 1;
    histogram.sum += value;
    histogram.sum_squares += value * value;
    histogram.counts[value < highest ? std::min(buckets - 1, static_cast<std::size_t>((value - lowest) / width))
                                     : buckets - 1] += 1;
  }
  return histogram;
}

Text Text::verbatim(std::string_view text) {
  // An indented block has no closing mark that the text could imitate.
  Text block;
  for (const auto line : std::views::split(text, '\n')) {
    block.markdown += "    " + printable(std::string(line.begin(), line.end())) + "\n";
  }
  return block;
}

}  // namespace adanet::events
