#include "estimator/batch/batch_page.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "adanet/options/declare.h"
#include "adanet/system/files.h"
#include "estimator/batch/methods_section.h"
#include "estimator/folder/run_files.h"
#include "estimator/report/findings/findings.h"
#include "estimator/report/html/blocks.h"
#include "estimator/report/html/strips.h"
#include "estimator/spec/private_details.h"

namespace adanet {
namespace {

using namespace reporting;
using Run = BatchTable::Run;

constexpr std::size_t most_listed = 1000;

double metric_of(const Run& run, const std::string& metric) {
  const auto found = std::ranges::find(run.metrics, metric, &Setting::Map::value_type::first);
  return found != run.metrics.end() && found->second.is_number() ? found->second.number() : unknown;
}

/// The few that a reader looks at first, each followed by its test score.
std::vector<std::string> main_metrics(const BatchTable& table) {
  constexpr std::size_t most = 6;
  std::vector<std::string> metrics;
  for (const std::string usual : {average_loss_metric, "accuracy", "rmse", "auc", "r2"}) {
    for (const std::string& metric : {usual, "test/" + usual}) {
      if (metrics.size() < most && std::ranges::count(table.metrics, metric) > 0) metrics.push_back(metric);
    }
  }
  return metrics;
}

std::string error_of(const Run& run) { return without_cells_in(without_folders_in(run.error)); }

Html link_to(const Run& run) {
  if (run.status != RunStatus::finished) return name(run.name);
  std::string address;
  for (const unsigned char byte : run.name) {
    address += std::isalnum(byte) != 0 ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return Html::of(R"(<a href="./{}/{}">{}</a>)", address, run_files::page, name(run.name));
}

Html summary_of(const BatchTable& table) {
  const auto count = [&](RunStatus status) {
    return grouped(static_cast<double>(std::ranges::count(table.runs, status, &Run::status)));
  };
  double seconds = 0;
  Html failures;
  for (const Run& run : table.runs) seconds += run.seconds.value_or(0);
  std::size_t failed = 0;
  for (const Run& run : table.runs) {
    if (run.error.empty() || ++failed > 5) continue;
    failures +=
        warning(Html::of("<b>{}</b> {}: {}", name(run.name), name_of(run.status), shortened(error_of(run), 400)));
  }
  return tiles(tile("Finished", count(RunStatus::finished), "of " + how_many(table.runs.size(), "run")) +
               tile("Failed", count(RunStatus::failed), count(RunStatus::interrupted) + " interrupted") +
               tile("Groups", std::to_string(table.groups.size()),
                    table.comparisons.empty() ? "of runs that differ only in seed" : "each on the same splits") +
               tile("Search time", duration(seconds), "summed over the runs")) +
         failures;
}

Html groups_table(const BatchTable& table, std::span<const std::string> metrics) {
  std::vector<Grid::Column> columns{{"Group"}, numeric("Finished")};
  for (const std::string& metric : metrics) columns.push_back(numeric(name(metric)));
  Grid grid(std::move(columns));
  for (const BatchTable::Group& group : at_most(table.groups, most_listed)) {
    std::vector<Html> cells{name(group.name), Html::of("{} of {}", group.finished, group.runs)};
    for (const std::string& metric : metrics) {
      const BatchTable::Spread* spread = group.find(metric);
      cells.emplace_back(number(spread == nullptr ? unknown : spread->mean));
      if (spread != nullptr && spread->deviation)
        cells.back() += Html::of("<br><small>± {}</small>", number(*spread->deviation));
    }
    grid.add(cells);
  }
  return grid.html(30, table.groups.size(), "group");
}

Html metric_figure(const BatchTable& table, const std::string& metric) {
  constexpr std::size_t most_strips = 40;
  std::vector<Strip> strips;
  for (const BatchTable::Group& group : table.groups) {
    const BatchTable::Spread* spread = group.find(metric);
    if (spread == nullptr) continue;
    if (strips.size() == most_strips)
      return figure(name(metric), draw(strips), Html::of("The first {} groups.", most_strips));
    Strip& strip = strips.emplace_back(Strip{group.name, spread->mean, spread->deviation.value_or(0)});
    for (const Run& run : table.runs) {
      if (run.group == group.name) strip.values.push_back(metric_of(run, metric));
    }
  }
  return figure(name(metric), draw(strips));
}

Html comparison_of(const BatchTable& table, std::span<const std::string> metrics) {
  if (table.metrics.empty()) return paragraph("No run has finished.");
  Html figures;
  for (const std::string& metric : metrics) figures += metric_figure(table, metric);
  return note(
             "Means over seeds and any splits, ± one standard deviation, on held-out rows unless marked test. Groups "
             "compare only if "
             "they have the same data and target.") +
         groups_table(table, metrics) + folded("Every metric", groups_table(table, at_most(table.metrics, 40))) +
         side_by_side(figures, 2) +
         note("Each dot is a run. The tick is its group's mean, and the band one standard deviation either way.");
}

Html runs_table(const BatchTable& table, std::span<const std::string> metrics) {
  std::vector<Grid::Column> columns{{"Run"}, {"Status"}, numeric("Time")};
  for (const std::string& metric : metrics) columns.push_back(numeric(name(metric)));
  Grid grid(std::move(columns));
  for (const Run& run : at_most(table.runs, most_listed)) {
    std::string choices;
    for (const auto& [key, value] : run.choices)
      choices += (choices.empty() ? "" : ", ") + key + ": " + without_folders(value, key).to_string();
    std::vector<Html> cells{link_to(run) + Html::of("<br><small>{}</small>", shortened(choices, 200)),
                            Html::of("{}<br><small>{}</small>", name_of(run.status), shortened(error_of(run), 200)),
                            duration(run.seconds.value_or(unknown))};
    for (const std::string& metric : metrics) cells.emplace_back(number(metric_of(run, metric)));
    grid.add(cells);
  }
  return grid.html(30, table.runs.size(), "run");
}

}  // namespace

void write_batch_page(const std::filesystem::path& path, const BatchTable& table) {
  const std::vector<std::string> metrics = main_metrics(table);
  const std::array<reporting::PageSection, 4> sections{{{"Summary", summary_of(table)},
                                                        {"Methods", methods_section(table.comparisons)},
                                                        {"Comparison", comparison_of(table, metrics)},
                                                        {"Runs", runs_table(table, metrics)}}};
  write_file(path,
             page("Batch comparison",
                  how_many(table.runs.size(), "run") + " in " + how_many(table.groups.size(), "group"), sections));
}

}  // namespace adanet
