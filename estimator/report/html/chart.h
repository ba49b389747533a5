#pragma once

#include <cstdint>
#include <optional>

#include "estimator/report/html/axis.h"
#include "estimator/report/html/markup.h"
#include "estimator/report/html/points.h"

namespace adanet::reporting {

/// Colours are numbered from 0. This one follows the bright ones.
inline constexpr std::size_t grey = 6;

struct Series {
  /// `steps` holds each value until the next. `cloud` is for many dots, and `guide` is a dashed line.
  enum class Mark : std::uint8_t { line, steps, dots, cloud, bars, guide };

  /// For the legend. May be empty.
  std::string label;
  Points points;
  Mark mark = Mark::line;
  std::size_t colour = 0;
};

struct Chart {
  std::string x_title;
  std::string y_title;
  std::vector<Series> series;
  /// By default the axes cover every point. Points beyond them are not drawn.
  std::optional<Extent> x;
  std::optional<Extent> y;
  bool x_is_whole = false;
  /// The points have logarithms to base 10, and the axis shows what they are of.
  bool x_is_logarithmic = false;
  /// If there are any, x is a position among these, and the axis shows them.
  std::vector<std::string> x_levels;
  /// The size at which its text is as large as the page's small print.
  double width = 330;
  double height = 260;
};

/// Inline SVG, and a legend.
Html draw(const Chart& chart);

}  // namespace adanet::reporting
