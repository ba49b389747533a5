#include <algorithm>
#include <cmath>

#include "estimator/report/html/chart.h"
#include "estimator/report/sections/sections.h"

namespace adanet::reporting {
namespace {

/// The whole of `ensemble`, and as much of `candidates` as leaves room to see it.
Extent extent_to_show(const Points& ensemble, std::vector<double> candidates) {
  Extent extent;
  extent.include(ensemble.y);
  std::erase_if(candidates, [](double score) { return !std::isfinite(score); });
  if (candidates.empty() || extent.is_empty()) return extent;
  std::ranges::sort(candidates);
  const double median = candidates[candidates.size() / 2];
  const double reach = 3 * std::max(std::abs(median - extent.low), std::abs(median - extent.high));
  for (const double score : candidates) {
    if (std::abs(score - median) <= reach) extent.include(score);
  }
  return extent;
}

Html progress_figure(const Findings& findings, const std::string& metric, double Standing::* score) {
  Points ensemble;
  Points candidates;
  for (std::size_t t = 0; t < findings.iterations.size(); ++t) {
    const IterationFindings& iteration = findings.iterations[t];
    const double seconds = findings.iteration_seconds.at(t);
    ensemble.add(seconds, iteration.leaderboard.at(iteration.winner).standing.*score);
    for (const auto& candidate : iteration.candidates) candidates.add(seconds, candidate.standing.*score);
  }
  const Points winners = ensemble.size() <= 40 ? ensemble : Points();
  ensemble.add(findings.seconds, ensemble.y.back());
  const Chart chart{.x_title = "Seconds",
                    .y_title = metric,
                    .series = {{"candidates alone", candidates.thinned(400), Series::Mark::cloud, grey},
                               {"ensemble", ensemble.thinned(400), Series::Mark::steps},
                               {"", winners, Series::Mark::dots}},
                    .x = Extent{0, findings.seconds},
                    .y = extent_to_show(ensemble, candidates.y),
                    .width = 500,
                    .height = 280};
  return figure(Html::of("{}, {}", name(metric), findings.scored_on()), draw(chart));
}

}  // namespace

Html progress_section(const Findings& findings) {
  const Html ending = findings.ending.empty() ? Html() : Html::of("The search stopped because {}.", findings.ending);
  if (findings.iterations.empty()) return paragraph("No iteration had ended. " + ending);
  return side_by_side(progress_figure(findings, average_loss_metric, &Standing::loss) +
                          progress_figure(findings, findings.headline_metric, &Standing::headline),
                      2) +
         note("Candidates stand where their iteration ended, and those far behind are off the chart. " + ending);
}

}  // namespace adanet::reporting
