#include "estimator/report/html/chart.h"
#include "estimator/report/sections/sections.h"

namespace adanet::reporting {
namespace {

std::string quantity_of(const Findings& findings) {
  const std::vector<std::string>& classes = findings.importance.effects.classes;
  if (classes.empty()) return "Predicted " + shortened(findings.targets.front().name, 20);
  return classes.size() == 1 ? "Probability of " + shortened(classes.front(), 16) : "Probability";
}

Html effect_figure(const Findings& findings, const Effects::Column& column, Extent scale) {
  const std::vector<std::string>& classes = findings.importance.effects.classes;
  const bool is_category = !column.levels.empty();
  Chart chart{.x_title = shortened(column.name, 30) + (column.unit.empty() ? "" : " (" + column.unit + ")"),
              .y_title = quantity_of(findings),
              .y = scale,
              .x_levels = column.levels};
  for (std::size_t i = 0; i < column.curves.size(); ++i) {
    Points points = column.curves[i];
    for (std::size_t level = 0; is_category && level < points.size(); ++level)
      points.x[level] = static_cast<double>(level);
    chart.series.push_back({classes.size() > 1 ? shortened(classes.at(i), 18) : "", points,
                            is_category ? Series::Mark::dots : Series::Mark::line, i});
  }
  return figure(name(column.name), draw(chart));
}

}  // namespace

Html effects_section(const Findings& findings) {
  const Effects& effects = findings.importance.effects;
  if (effects.columns.empty() || findings.targets.empty()) return {};
  Extent scale;
  for (const Effects::Column& column : effects.columns) {
    for (const Points& curve : column.curves) scale.include(curve.y);
  }
  Html figures;
  for (const Effects::Column& column : effects.columns) figures += effect_figure(findings, column, scale);
  return note(Html::of(
             "The mean prediction{} for {} when a column is set to each value in turn, and the others stay as they "
             "are. The charts share one scale. They show what the model does, and not what causes what.",
             findings.targets.size() > 1 ? Html(" of ") + name(findings.targets.front().name) : Html(),
             how_many(effects.rows, findings.scored_on() + std::string(" row")))) +
         side_by_side(figures);
}

}  // namespace adanet::reporting
