#include "estimator/report/html/chart.h"
#include "estimator/report/sections/sections.h"

namespace adanet::reporting {
namespace {

using Mark = Series::Mark;

Html coverage_figures(const CoverageFindings& coverage) {
  if (coverage.by_level.size() == 0) return {};
  const double least = coverage.by_level.x.front();
  const Chart by_level{
      "Share asked for",
      "Share of labels covered",
      {{"perfect", {{least, 1}, {least, 1}}, Mark::guide, grey}, {"model", coverage.by_level, Mark::dots}}};
  Html figures =
      figure("Coverage of intervals", draw(by_level), Html::of("As <code>predict --interval</code> gives them."));
  const Points& fifths = coverage.by_prediction;
  if (fifths.size() == 0) return figures;
  Chart covered{"Predicted",
                "Share of labels covered",
                {{"", {{fifths.x.front(), fifths.x.back()}, {0.9, 0.9}}, Mark::guide, grey},
                 {"", fifths},
                 {"", fifths, Mark::dots}},
                {},
                Extent{0.8, 1}};
  covered.y->include(fifths.y);
  Chart widths{
      "Predicted", "Upper − lower", {{"", coverage.widths}, {"", coverage.widths, Mark::dots}}, {}, Extent{0, 0}};
  widths.y->include(coverage.widths.y);
  return figures + figure("90% intervals, by prediction", draw(covered), "Each dot is a fifth of the rows.") +
         figure("Width of 90% intervals", draw(widths), "The mean in each fifth.");
}

}  // namespace

Html residual_figures(const TargetFindings& target) {
  const Points& fit = target.fit;
  Points residuals;
  for (std::size_t i = 0; i < fit.size(); ++i) residuals.add(fit.x[i], fit.y[i] - fit.x[i]);
  Extent predicted;
  predicted.include(fit.x);
  Extent both = predicted;
  both.include(fit.y);

  const Chart against_actual{
      "Predicted",
      "Actual",
      {{"", fit, Mark::cloud}, {"", {{both.low, both.high}, {both.low, both.high}}, Mark::guide, 1}}};
  const Chart against_residual{
      "Predicted",
      "Actual − predicted",
      {{"", residuals, Mark::cloud}, {"", {{predicted.low, predicted.high}, {0, 0}}, Mark::guide, 1}}};
  Html figures =
      figure("Actual against predicted", draw(against_actual),
             "Dots are " + how_many(fit.size(), "row") + ". Perfect predictions lie on the line.") +
      figure("Residuals", draw(against_residual), "A curve or a funnel means that errors depend on the prediction.");
  if (target.residual_shares.size() > 0) {
    Chart histogram{
        "Actual − predicted", "Share of rows", {{"", target.residual_shares, Mark::bars}}, {}, Extent{0, 0}};
    histogram.y->include(target.residual_shares.y);
    figures += figure("Distribution of residuals", draw(histogram),
                      Html::of("RMSE {}, MAE {}. The end bars hold all that lie beyond them.", number(target.rmse),
                               number(target.mae)));
  }
  return side_by_side(figures + coverage_figures(target.coverage));
}

}  // namespace adanet::reporting
