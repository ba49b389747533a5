#include <algorithm>
#include <cmath>

#include "estimator/report/html/chart.h"
#include "estimator/report/html/strips.h"
#include "estimator/report/sections/sections.h"

namespace adanet::reporting {
namespace {

constexpr double trial_figure_width = 330;

/// Whether most of the values would crowd into the low end of an even scale.
bool wants_logarithms(std::vector<double> values) {
  constexpr double least_span = 10;
  std::ranges::sort(values);
  return values.front() > 0 && values.back() >= least_span * values.front() &&
         values[values.size() / 2] < values.back() / 3;
}

Html draw_numbers(const OptionFindings& option) {
  const Points& losses = option.losses;
  Extent extent;
  extent.include(losses.y);
  if (extent.is_empty()) return paragraph("No trial has finished.");
  const bool is_logarithmic = wants_logarithms(losses.x);
  const double above_all = extent.high + 0.08 * (extent.high - extent.low);
  Points finished;
  Points dropped;
  Points best;
  for (std::size_t i = 0; i < losses.size(); ++i) {
    const double x = is_logarithmic ? std::log10(losses.x[i]) : losses.x[i];
    std::isnan(losses.y[i]) ? dropped.add(x, above_all) : finished.add(x, losses.y[i]);
    if (losses.y[i] == extent.low) best.add(x, losses.y[i]);
  }
  return draw(Chart{.x_title = option.option,
                    .y_title = average_loss_metric,
                    .series = {{"finished", finished, Series::Mark::dots},
                               {"best", best, Series::Mark::dots, 1},
                               {"dropped", dropped, Series::Mark::dots, grey}},
                    .x_is_logarithmic = is_logarithmic});
}

Html draw_levels(const OptionFindings& option) {
  constexpr std::size_t most_levels = 12;
  std::vector<Strip> strips;
  for (const std::string& level : at_most(option.levels, most_levels)) {
    Strip strip;
    std::size_t dropped = 0;
    for (std::size_t i = 0; i < option.losses.size(); ++i) {
      if (option.losses.x[i] != static_cast<double>(strips.size())) continue;
      const double loss = option.losses.y[i];
      dropped += std::isnan(loss) ? 1 : 0;
      if (!std::isnan(loss)) strip.values.push_back(loss);
    }
    strip.label = shortened(level, 30) + (dropped > 0 ? fmt::format(" ({} dropped)", dropped) : "");
    strip.mean = strip.values.empty() ? unknown : std::ranges::min(strip.values);
    strips.push_back(std::move(strip));
  }
  return draw(strips, trial_figure_width);
}

}  // namespace

Html trials_section(const Findings& findings) {
  constexpr std::size_t most_figures = 36;
  if (findings.options.empty()) return {};
  Html figures;
  for (const OptionFindings& option : at_most(findings.options, most_figures)) {
    figures += figure(Html::of("{}: {}", name(option.candidate), name(option.option)),
                      option.levels.empty() ? draw_numbers(option) : draw_levels(option));
  }
  return note(Html::of("Each dot is a trial's {} alone, on the {} rows. Lower is better, and a tick marks the best of "
                       "a value. Trials that were dropped after one fold have no such score, and stand above the rest. "
                       "The other options vary too.",
                       average_loss_metric, findings.scored_on())) +
         side_by_side(figures);
}

}  // namespace adanet::reporting
