#include "estimator/report/html/strips.h"

#include <cmath>

#include "estimator/report/html/axis.h"

namespace adanet::reporting {

Html draw(std::span<const Strip> strips, double width) {
  constexpr double pitch = 38;
  constexpr double margin = 24;
  Extent extent;
  for (const Strip& strip : strips) {
    extent.include(strip.values);
    extent.include(std::array{strip.mean - strip.deviation, strip.mean + strip.deviation});
  }
  const Axis axis(extent, width / 71);
  const auto across = [&](double value) { return margin + axis.share(value) * (width - 2 * margin); };
  const double bottom = pitch * static_cast<double>(strips.size());

  Html parts;
  for (const auto& [value, label] : axis.ticks()) {
    parts +=
        Html::of(R"(<path class="rules" d="M{0:.0f} 0V{1}"/><text x="{0:.0f}" y="{2}" text-anchor="middle">{3}</text>)",
                 across(value), bottom, bottom + 16, label);
  }
  double y = -10;
  for (const auto& [label, mean, deviation, values] : strips) {
    y += pitch;
    parts += Html::of(R"(<text x="{}" y="{}">{}</text>)", margin + 4, y - 13, shortened(label, 70));
    if (!std::isfinite(mean + deviation)) continue;
    Html dots;
    for (const double value : values) {
      if (std::isfinite(value)) dots += Html::of("M{:.1f} {}h0", across(value), y);
    }
    parts += Html::of(R"(<path class="flow c4" stroke-width="14" d="M{:.1f} {}H{:.1f}"/>)", across(mean - deviation), y,
                      across(mean + deviation));
    parts += Html::of(R"(<path class="dots c0" d="{}"/><path class="line c1" d="M{:.1f} {}v18"/>)", dots, across(mean),
                      y - 9);
  }
  return Html::of(R"(<svg viewBox="0 0 {} {}" role="img" aria-label="The values of each group">{}</svg>)", width,
                  bottom + 22, parts);
}

}  // namespace adanet::reporting
