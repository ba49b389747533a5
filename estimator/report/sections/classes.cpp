#include <algorithm>
#include <cmath>
#include <numeric>

#include "adanet/text/text.h"
#include "estimator/report/findings/diagnose.h"
#include "estimator/report/html/chart.h"
#include "estimator/report/sections/sections.h"

namespace adanet::reporting {
namespace {

/// Up to this many classes, the matrix fits beside the charts.
constexpr std::size_t few_classes = 3;

// Row weights make counts fractional.
std::string amount(double count) {
  return count < 100 && count != std::round(count) ? fmt::format("{:.3g}", count) : grouped(count);
}

Html matrix_cell(double count, double share, bool is_correct, bool is_roomy) {
  if (count == 0) return Html::of("<td>{}", is_roomy ? "0" : "");
  // The root keeps rare mistakes visible.
  const double shade = std::sqrt(share);
  return Html::of(R"svg(<td{} style="background:rgba({},{:.2f})">{}{})svg",
                  is_correct && shade > 0.65 ? " class=dark" : "", is_correct ? "37,99,176" : "224,123,0",
                  0.05 + 0.9 * shade, amount(count), is_roomy ? Html::of("<br>{}", percent(share)) : Html());
}

/// Numbers by size and then names by spelling, so that a class is easy to find. A positive class stays second.
std::vector<std::size_t> reading_order(std::span<const ClassFindings> classes) {
  std::vector<std::size_t> order(classes.size());
  std::iota(order.begin(), order.end(), 0);
  if (order.size() == 2) return order;
  std::ranges::sort(order, {}, [&](std::size_t i) {
    const double value = parse_number(classes[i].name).value_or(HUGE_VAL);
    return std::pair(std::isnan(value) ? HUGE_VAL : value, std::string_view(classes[i].name));
  });
  return order;
}

Html confusion_matrix(const TargetFindings& target) {
  const auto classes = at_most(target.classes, most_matrix_classes);
  const std::size_t size = classes.size();
  std::vector<double> counts(size * size);
  for (const auto& [actual, predicted, count] : target.confusions) {
    if (actual < size && predicted < size) counts[actual * size + predicted] = count;
  }
  const bool is_roomy = size <= 12;
  const std::size_t room = is_roomy ? 9 : 2;
  const bool is_upright = size > few_classes && std::ranges::any_of(classes, [&](const ClassFindings& found) {
                            return found.name.size() > room;
                          });
  Html head;
  Html body;
  const std::vector<std::size_t> order = reading_order(classes);
  for (const std::size_t i : order) {
    const Html label = name(shortened(classes[i].name, size > few_classes ? 18 : 9));
    head +=
        Html::of(R"(<th{} title="{}">{})", is_upright ? " class=upright" : "", shortened(classes[i].name, 80), label);
    body += Html::of("<tr><th>{}", label);
    for (const std::size_t j : order) {
      body += matrix_cell(counts[i * size + j], counts[i * size + j] / classes[i].actual, i == j, is_roomy);
    }
  }
  Html caption = Html::of("Rows are actual classes and columns {}. Shades are shares of the row.",
                          target.decision.is_set() ? "those that the model decides on" : "the likeliest predicted");
  if (size < target.classes.size()) caption += Html::of(" Only the {} most frequent classes are shown.", size);
  return figure("Confusion matrix",
                Html::of(R"(<div class=scroll><table class="matrix{}"><thead><tr><th>{}<tbody>{}</table></div>)",
                         is_roomy ? "" : " many", head, body),
                caption);
}

Series diagonal(std::string label, double end) {
  return {std::move(label), {{0, end}, {0, end}}, Series::Mark::guide, grey};
}

// Beside a small matrix a chart has a third of the page, and otherwise half.
Html draw_for(const TargetFindings& target, Chart chart) {
  if (target.classes.size() > few_classes) {
    chart.width = 500;
    chart.height = 320;
  }
  return draw(chart);
}

Html roc_figure(const TargetFindings& target) {
  Chart chart{"False positive rate", "True positive rate", {diagonal("", 1)}};
  for (const ClassFindings& found : target.classes) {
    if (found.roc.size() == 0) continue;
    chart.series.push_back({fmt::format("{}: AUC {:.3f}", shortened(found.name, 24), found.auc), found.roc,
                            Series::Mark::line, chart.series.size() - 1});
  }
  if (chart.series.size() == 1) return figure("ROC curve", note("These rows do not have both outcomes."));
  const std::size_t classes = target.classes.size();
  return figure("ROC curve", draw_for(target, chart),
                classes == 2 ? Html()
                : classes <= most_charted_classes
                    ? "Each class against the rest."
                    : Html::of("Each of the {} most frequent classes against the rest.", most_charted_classes));
}

Html calibration_figure(const TargetFindings& target) {
  const bool is_binary = target.classes.size() == 2;
  Extent extent;
  extent.include(target.calibration.x);
  extent.include(target.calibration.y);
  const double end = extent.high > 0.5 || extent.high <= 0 ? 1 : Axis({0, extent.high}, 5).ticks().back().value;
  const Chart chart{
      is_binary ? "Predicted probability of " + shortened(target.classes[1].name, 14)
                : "Probability of the likeliest class",
      is_binary ? "Observed share" : "Share correct",
      {diagonal("perfect", end), {"", target.calibration}, {"model", target.calibration, Series::Mark::dots}}};
  return figure("Calibration", draw_for(target, chart), "Each dot is a group of rows with similar probabilities.");
}

Html threshold_figure(const TargetFindings& target) {
  const std::vector<Curve>& curves = target.by_threshold;
  const double threshold = target.decision.threshold.value_or(0.5);
  Chart chart{"Threshold", curves.size() == 1 ? curves.front().name : "Score"};
  Extent scores;
  for (const auto& [metric, points] : curves) {
    chart.series.push_back({shortened(metric, 24), points, Series::Mark::line, chart.series.size()});
    scores.include(points.y);
  }
  chart.series.push_back(
      {"the model's", {{threshold, threshold}, {scores.low, scores.high}}, Series::Mark::guide, grey});
  chart.width = 500;
  return figure(
      curves.size() == 1 ? Html::of("{} against the threshold", name(curves.front().name))
                         : "Scores against the threshold",
      draw(chart),
      Html::of(
          "The model predicts {} above a probability of {}. {}", name(target.classes[1].name), number(threshold),
          target.decision.is_set() ? "It is stored in the model file." : "A search for f1, say, would tune that."));
}

Html class_table(const TargetFindings& target) {
  Grid grid({{"Class"}, numeric("Rows"), numeric("Precision"), numeric("Recall"), numeric("F1")});
  for (const ClassFindings& found : at_most(target.classes, 100)) {
    grid.add({name(found.name), amount(found.actual), percent(found.correct / found.predicted),
              percent(found.correct / found.actual), percent(2 * found.correct / (found.actual + found.predicted))});
  }
  return figure("By class", grid.html(8, target.classes.size(), "class"));
}

Html commonest_mistakes(const TargetFindings& target) {
  Grid grid({{"Actual"}, {"Predicted"}, numeric("Rows"), numeric("Of the class")});
  std::size_t listed = 0;
  for (const auto& [actual, predicted, count] : target.confusions) {
    if (actual == predicted || ++listed > 8) continue;
    const ClassFindings& found = target.classes.at(actual);
    grid.add({name(found.name), name(target.classes.at(predicted).name), amount(count), percent(count / found.actual)});
  }
  return listed == 0 ? Html() : figure("Commonest mistakes", grid.html());
}

}  // namespace

Html class_figures(const TargetFindings& target) {
  const Html charts = roc_figure(target) + calibration_figure(target);
  if (target.classes.size() <= few_classes) {
    return side_by_side(confusion_matrix(target) + charts) +
           (target.by_threshold.empty() ? class_table(target)
                                        : side_by_side(threshold_figure(target) + class_table(target), 2));
  }
  return confusion_matrix(target) + side_by_side(class_table(target) + commonest_mistakes(target) + charts, 2);
}

}  // namespace adanet::reporting
