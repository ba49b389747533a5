#include "estimator/report/html/chart.h"
#include "estimator/report/sections/sections.h"

namespace adanet::reporting {

Html residual_figures(const TargetFindings& target) {
  using Mark = Series::Mark;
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
  return side_by_side(figures);
}

}  // namespace adanet::reporting
