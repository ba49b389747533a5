#include <algorithm>
#include <cmath>

#include "estimator/report/sections/sections.h"

namespace adanet::reporting {
namespace {

std::size_t count_candidates(const Findings& findings) {
  std::size_t count = 0;
  for (const IterationFindings& iteration : findings.iterations) count += iteration.candidates.size();
  return count;
}

Html cautions(const Findings& findings) {
  Html html;
  if (findings.ending.empty()) html += warning("The search had not ended when this was written.");
  if (!findings.data.has_heldout) {
    html += warning(
        "No rows were held out, so all but test scores come from rows that the model trained on, and flatter it.");
  }
  if (findings.is_no_better_than_constant) {
    html += warning("The model does not beat the constant predictor by more than chance would explain.");
  }
  if (findings.is_model_compacted) {
    html += warning(
        "The ensemble was too slow for search.max_predict_microseconds, so the model was compacted from it. Only test "
        "scores are the model's own. All else on this page is of the ensemble.");
  }
  if (const std::size_t count = findings.data.warnings.size(); count > 0) {
    html += warning("Reading the data gave " + how_many(count, "warning") + "; see Data, below.");
  }
  return html;
}

Html metric_tile(const Findings& findings, const std::string& metric) {
  const bool has_test = !std::isnan(value_of(findings.test_scores, metric));
  return tile(Html::of("{}, {}", name(metric), findings.scored_on()), number(value_of(findings.scores, metric)),
              (has_test ? "test " + number(value_of(findings.test_scores, metric)) + " · " : "") + "constant " +
                  number(value_of(findings.constant_scores, metric)));
}

// The constant predictor's r2 is zero but for rounding.
std::string beside(double value, double reference) {
  return number(std::abs(value) < 1e-12 * std::abs(reference) ? 0 : value);
}

Html scores_table(const Findings& findings) {
  const bool has_test = !findings.test_scores.empty();
  std::vector<Grid::Column> columns{
      {"Metric"}, {"Better"}, numeric(findings.data.has_heldout ? "Held-out" : "Training")};
  if (has_test) columns.push_back(numeric("Test"));
  columns.push_back(numeric("Constant predictor"));
  Grid grid(std::move(columns));
  Scores scores = findings.scores;
  // The summed loss and the penalised one serve the search more than the reader.
  std::ranges::stable_partition(scores, [](const Score& score) {
    return score.better != Direction::neither && score.name != "loss" && score.name != "adanet_loss";
  });
  constexpr std::array directions{"lower", "higher", ""};
  for (const Score& score : at_most(scores, 300)) {
    std::vector<Html> cells{name(score.name), directions.at(static_cast<std::size_t>(score.better)),
                            number(score.value)};
    if (has_test) cells.emplace_back(number(value_of(findings.test_scores, score.name)));
    cells.emplace_back(beside(value_of(findings.constant_scores, score.name), score.value));
    grid.add(cells);
  }
  return grid.html(8, scores.size(), "metric");
}

}  // namespace

Html summary_section(const Findings& findings) {
  Html html = tiles(metric_tile(findings, findings.headline_metric) + metric_tile(findings, average_loss_metric) +
                    tile("Ensemble", how_many(findings.members.size(), "member"),
                         "of " + how_many(count_candidates(findings), "candidate")) +
                    tile("Search", duration(findings.seconds), how_many(findings.iterations.size(), "iteration")));
  html += cautions(findings) + scores_table(findings);
  Html remarks = "The constant predictor ignores every column.";
  if (findings.data.has_heldout) {
    remarks +=
        " Held-out rows trained neither the members nor the weights that predict them, but they did guide the "
        "search, so their scores lean a little to the good.";
  }
  if (const auto rows = findings.rows_learnt_from)
    remarks +=
        " No member learnt from more than " + how_many(*rows, "row") + ", which are only some of the training rows.";
  if (!findings.test_scores.empty()) remarks += " Test rows were scored once, at the end.";
  return html + note(remarks);
}

}  // namespace adanet::reporting
