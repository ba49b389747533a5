#include "estimator/batch/batch_table.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "adanet/data/csv/csv_writer.h"
#include "adanet/options/declare.h"
#include "adanet/system/files.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

BatchTable::Spread spread_of(const std::string& metric, const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  BatchTable::Spread spread{metric, std::accumulate(values.begin(), values.end(), 0.0) / count};
  double squares = 0;
  for (const double value : values) squares += (value - spread.mean) * (value - spread.mean);
  if (values.size() > 1) spread.deviation = std::sqrt(squares / (count - 1));
  return spread;
}

// Spreadsheets run text that starts with one of these signs, unless an apostrophe comes first.
void write_text(CsvWriter& csv, const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  const bool could_run = first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string::npos;
  csv.text(could_run && !parse_number(text) ? "'" + text : text);
}

void write_number(CsvWriter& csv, std::optional<double> number) { number ? csv.number(*number) : csv.text(""); }

constexpr std::array result_headings{"table",           "method",    "metric",    "splits",     "mean",
                                     "mean_low",        "mean_high", "mean_rank", "difference", "difference_low",
                                     "difference_high", "p_value",   "verdict"};

void write_result(CsvWriter& csv, const MethodComparison& comparison, const MethodResult& result) {
  for (const std::string& text : {comparison.table, result.method, comparison.metric}) write_text(csv, text);
  const Estimate difference = result.difference.value_or(Estimate{NAN, NAN, NAN, NAN});
  for (const double number :
       {static_cast<double>(result.scores.size()), result.score.mean, result.score.low, result.score.high,
        result.mean_rank, difference.mean, difference.low, difference.high, difference.p_value}) {
    write_number(csv, std::isnan(number) ? std::nullopt : std::optional(number));
  }
  csv.text(name_of(result.verdict));
}

/// Of the run's method, by its table's main metric.
void write_result(CsvWriter& csv, const Placement& placement, std::span<const MethodComparison> comparisons) {
  for (const MethodComparison& comparison : comparisons) {
    const auto result = std::ranges::find(comparison.methods, placement.method, &MethodResult::method);
    if (comparison.is_main && comparison.table == placement.table && result != comparison.methods.end())
      return write_result(csv, comparison, *result);
  }
  write_text(csv, placement.table);
  write_text(csv, placement.method);
  for (std::size_t column = 2; column < result_headings.size(); ++column) csv.text("");
}

void write_row(CsvWriter& csv, const BatchTable::Run& run, const BatchTable& table) {
  for (const std::string& text : {run.name, run.group, name_of(run.status)}) write_text(csv, text);
  for (const auto& [key, value] : run.choices) write_text(csv, value.to_string());
  write_number(csv, run.seconds);
  if (run.placement) write_result(csv, *run.placement, table.comparisons);
  const Setting metrics = run.metrics;
  const BatchTable::Group& group = *std::ranges::find(table.groups, run.group, &BatchTable::Group::name);
  for (const std::string& metric : table.metrics) {
    const BatchTable::Spread* spread = group.find(metric);
    write_number(csv, metrics[metric].is_number() ? std::optional(metrics[metric].number()) : std::nullopt);
    write_number(csv, spread != nullptr ? std::optional(spread->mean) : std::nullopt);
    write_number(csv, spread != nullptr ? spread->deviation : std::nullopt);
  }
  write_text(csv, printable(run.error));
  csv.end_row();
}

}  // namespace

const BatchTable::Spread* BatchTable::Group::find(const std::string& metric) const {
  const auto found = std::ranges::find(metrics, metric, &Spread::metric);
  return found == metrics.end() ? nullptr : &*found;
}

BatchTable tabulate(std::vector<BatchTable::Run> runs) {
  BatchTable table{std::move(runs)};
  std::map<std::string, std::map<std::string, std::vector<double>>> values;
  for (const BatchTable::Run& run : table.runs) {
    auto group = std::ranges::find(table.groups, run.group, &BatchTable::Group::name);
    if (group == table.groups.end()) group = table.groups.insert(group, {run.group});
    ++group->runs;
    group->finished += run.status == RunStatus::finished ? 1 : 0;
    for (const auto& [metric, value] : run.metrics) {
      if (std::ranges::count(table.metrics, metric) == 0) table.metrics.push_back(metric);
      if (value.is_number()) values[run.group][metric].push_back(value.number());
    }
  }
  for (BatchTable::Group& group : table.groups) {
    for (const std::string& metric : table.metrics) {
      const std::vector<double>& seen = values[group.name][metric];
      if (!seen.empty()) group.metrics.push_back(spread_of(metric, seen));
    }
  }
  return table;
}

void write_summary(const std::filesystem::path& path, const BatchTable& table) {
  AtomicFile file(path);
  CsvWriter csv(file.stream());
  for (const char* name : {"run", "group", "status"}) csv.text(name);
  for (const auto& [key, value] : table.runs.front().choices) write_text(csv, key);
  csv.text("seconds");
  for (const char* name : std::span(result_headings).first(table.runs.front().placement ? result_headings.size() : 0))
    csv.text(name);
  for (const std::string& metric : table.metrics) {
    for (const char* suffix : {"", "_mean", "_std"}) write_text(csv, metric + suffix);
  }
  csv.text("error");
  csv.end_row();
  for (const BatchTable::Run& run : table.runs) write_row(csv, run, table);
  file.commit();
}

void write_methods(const std::filesystem::path& path, const BatchTable& table) {
  AtomicFile file(path);
  CsvWriter csv(file.stream());
  for (const char* name : result_headings) csv.text(name);
  csv.end_row();
  for (const MethodComparison& comparison : table.comparisons) {
    for (const MethodResult& result : comparison.methods) {
      write_result(csv, comparison, result);
      csv.end_row();
    }
  }
  file.commit();
}

}  // namespace adanet
