#include "estimator/report/html/chart.h"

#include <algorithm>
#include <cmath>

namespace adanet::reporting {
namespace {

using Mark = Series::Mark;

Extent extent_of(const Chart& chart, std::vector<double> Points::* coordinate) {
  Extent extent;
  for (const Series& series : chart.series) extent.include(series.points.*coordinate);
  return extent;
}

/// To two digits.
std::string power_of_ten(double exponent) {
  const double unit = std::pow(10, std::floor(exponent) - 1);
  return fmt::format("{:g}", std::round(std::pow(10, exponent) / unit) * unit);
}

class Plot {
 public:
  explicit Plot(const Chart& chart)
      : chart_(chart),
        x_(chart.x.value_or(extent_of(chart, &Points::x)), chart.width / 60, chart.x_is_whole ? 1 : 0),
        y_(chart.y.value_or(extent_of(chart, &Points::y)), 6),
        right_(chart.width - 16),
        bottom_(chart.height - 40) {
    if (has_slanted_levels()) bottom_ -= 30;
    right_ = std::min(right_, chart.width - 4 * static_cast<double>(x_.ticks().back().label.size()));
    for (const Axis::Tick& tick : y_.ticks())
      left_ = std::max(left_, 28 + 6.5 * static_cast<double>(tick.label.size()));
  }

  Html frame() const {
    Html rules;
    Html labels;
    for (const auto& [value, label] : x_ticks()) {
      rules += Html::of("M{:.0f} {}V{}", across(value), top, bottom_);
      labels += has_slanted_levels()
                    ? Html::of(R"svg(<text text-anchor="end" transform="translate({:.0f} {})rotate(-30)">{}</text>)svg",
                               across(value) + 4, bottom_ + 13, label)
                    : Html::of(R"(<text x="{:.0f}" y="{}">{}</text>)", across(value), bottom_ + 16, label);
    }
    for (const auto& [value, label] : y_.ticks()) {
      rules += Html::of("M{} {:.0f}H{}", left_, up(value), right_);
      labels += Html::of(R"(<text x="{}" y="{:.0f}" text-anchor="end">{}</text>)", left_ - 6, up(value) + 4, label);
    }
    labels += Html::of(R"(<text x="{}" y="{}">{}</text>)", (left_ + right_) / 2, chart_.height - 6,
                       shortened(chart_.x_title, 40));
    labels += Html::of(R"svg(<text transform="translate(11 {})rotate(-90)">{}</text>)svg", (top + bottom_) / 2,
                       shortened(chart_.y_title, 34));
    return Html::of(R"(<path class="rules" d="{}"/><g text-anchor="middle">{}</g>)", rules, labels);
  }

  Html marks(const Series& series) const {
    const Points& points = series.points;
    Html path;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if ((chart_.x_levels.empty() && !covers(x_, points.x[i])) || !covers(y_, points.y[i])) continue;
      path += segment(series, across(points.x[i]), up(points.y[i]), path.empty());
    }
    constexpr std::array styles{"line", "line", "dots", "cloud", "bars", "guide"};
    return Html::of(R"(<path class="{} c{}" d="{}"/>)", styles.at(static_cast<std::size_t>(series.mark)), series.colour,
                    path);
  }

 private:
  static constexpr double top = 8;

  static bool covers(const Axis& axis, double value) { return std::abs(axis.share(value) - 0.5) < 0.501; }
  double across(double x) const {
    const auto levels = static_cast<double>(chart_.x_levels.size());
    return left_ + (levels > 0 ? (x + 0.5) / levels : x_.share(x)) * (right_ - left_);
  }
  double up(double y) const { return bottom_ - y_.share(y) * (bottom_ - top); }

  bool has_slanted_levels() const {
    constexpr std::size_t characters_across = 36;
    return std::ranges::any_of(chart_.x_levels, [&](const std::string& level) {
      return level.size() * chart_.x_levels.size() > characters_across;
    });
  }

  std::vector<Axis::Tick> x_ticks() const {
    std::vector<Axis::Tick> ticks;
    for (const std::string& level : chart_.x_levels)
      ticks.push_back({static_cast<double>(ticks.size()), shortened(level, has_slanted_levels() ? 13 : 18)});
    if (ticks.empty()) ticks = x_.ticks();
    for (std::size_t i = 0; i < ticks.size() && chart_.x_is_logarithmic; ++i)
      ticks[i].label = power_of_ten(ticks[i].value);
    return ticks;
  }

  Html segment(const Series& series, double x, double y, bool is_first) const {
    // A dot is a line of no length with round ends, which takes a third of a circle's bytes.
    if (series.mark == Mark::dots || series.mark == Mark::cloud) return Html::of("M{:.1f} {:.1f}h0", x, y);
    if (series.mark == Mark::bars) {
      const std::vector<double>& centres = series.points.x;
      const double width = centres.size() > 1 ? 0.9 * (across(centres[1]) - across(centres[0])) : 10;
      return Html::of("M{:.1f} {}V{:.1f}h{:.1f}V{}z", x - width / 2, bottom_, y, width, bottom_);
    }
    if (series.mark == Mark::steps && !is_first) return Html::of("H{:.1f}V{:.1f}", x, y);
    return Html::of("{}{:.1f} {:.1f}", is_first ? "M" : "L", x, y);
  }

  const Chart& chart_;
  Axis x_;
  Axis y_;
  double left_ = 0;
  double right_;
  double bottom_;
};

const char* symbol_of(Mark mark) {
  if (mark == Mark::guide) return "╌";
  return mark == Mark::line || mark == Mark::steps ? "━" : "●";
}

}  // namespace

Html draw(const Chart& chart) {
  const Plot plot(chart);
  Html marks;
  Html legend;
  for (const Series& series : chart.series) {
    marks += plot.marks(series);
    if (series.label.empty() || series.points.size() == 0) continue;
    legend +=
        Html::of("<span class=c{}>{} <span>{}</span></span>", series.colour, symbol_of(series.mark), series.label);
  }
  return Html::of(
      R"(<svg viewBox="0 0 {} {}" role="img" aria-label="{} against {}">{}{}</svg><div class=legend>{}</div>)",
      chart.width, chart.height, chart.y_title, chart.x_title, plot.frame(), marks, legend);
}

}  // namespace adanet::reporting
