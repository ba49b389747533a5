#include <algorithm>
#include <cmath>

#include "estimator/report/sections/sections.h"
#include "estimator/spec/private_details.h"

namespace adanet::reporting {

Html importance_section(const Findings& findings) {
  const Importance& importance = findings.importance;
  Html remark;
  if (!importance.obstacle.empty()) {
    remark = note(without_cells_in(without_folders_in(importance.obstacle)));
  } else if (!importance.is_complete) {
    remark = note(Html::of("{} <code>adanet report RUN</code> completes it.", importance.columns.empty()
                                                                                  ? "There was no time to measure it."
                                                                                  : "Time allowed only this sample."));
  }
  if (importance.columns.empty()) return remark;

  const auto known = [](double error) { return std::isnan(error) ? 0 : error; };
  const bool is_higher_better = importance.better == Direction::higher;
  double full = 0;
  for (const auto& column : importance.columns) full = std::max(full, column.rise + 2 * known(column.standard_error));
  // The same decimals in every row let the eye compare them.
  const int decimals = std::isnormal(full) ? std::max(0, 3 - static_cast<int>(std::floor(std::log10(full)))) : 0;
  const auto fixed = [&](double value) {
    return decimals == 0 ? grouped(value) : fmt::format("{:.{}f}", value, decimals);
  };
  Grid grid({{"Column"},
             {""},
             numeric(Html::of("{} in {}", is_higher_better ? "Fall" : "Rise", name(importance.metric))),
             numeric("± 2 s.e.")});
  for (const auto& [column, rise, error] : at_most(importance.columns, 200)) {
    grid.add({name(column), bar(rise / full, 2 * known(error) / full), fixed(rise),
              std::isnan(error) ? "–" : fixed(2 * error)});
  }
  return note(Html::of("How much {} when a column is shuffled, on {}. {} Columns that can stand in for "
                       "each other each seem to matter less.",
                       importance.metric == average_loss_metric
                           ? "the loss rises"
                           : name(importance.metric) + (is_higher_better ? " falls" : " rises"),
                       how_many(importance.rows, findings.scored_on() + std::string(" row")),
                       findings.data.has_heldout
                           ? "Each is predicted by members that did not train on it."
                           : "The model trained on them, so noise that it memorised counts too.")) +
         grid.html(15, importance.columns.size(), "column") + remark;
}

Html data_section(const Findings& findings) {
  const DataFindings& data = findings.data;
  constexpr std::size_t most_open_warnings = 6;
  const auto warnings = at_most(data.warnings, 100);
  Html html;
  Html later;
  for (std::size_t i = 0; i < warnings.size(); ++i)
    (i < most_open_warnings ? html : later) += warning(shortened(warnings[i], 600));
  if (warnings.size() < data.warnings.size()) later += note("The search printed the rest.");
  if (!later.empty()) html += folded(how_many(data.warnings.size() - most_open_warnings, "more warning"), later);
  if (warnings.empty()) html = note("Reading the data gave no warnings.");

  Grid grid({{"Column"}, {"Type"}, {"Values"}, numeric("Missing")});
  for (const ColumnFindings& column : data.columns) {
    grid.add({name(column.name), column.type, column.values,
              column.missing_share > 0 ? percent(column.missing_share) : "–"});
  }
  html += grid.html(20, data.column_count, "column");
  if (data.sampled_rows == data.rows) return html;
  return html + note("Ranges and shares are those of a sample of " + how_many(data.sampled_rows, "row") + ".");
}

}  // namespace adanet::reporting
