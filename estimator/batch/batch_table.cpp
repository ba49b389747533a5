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

void write_row(CsvWriter& csv, const BatchTable::Run& run, const BatchTable& table) {
  for (const std::string& text : {run.name, run.group, name_of(run.status)}) write_text(csv, text);
  for (const auto& [key, value] : run.choices) write_text(csv, value.to_string());
  write_number(csv, run.seconds);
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
  for (const std::string& metric : table.metrics) {
    for (const char* suffix : {"", "_mean", "_std"}) write_text(csv, metric + suffix);
  }
  csv.text("error");
  csv.end_row();
  for (const BatchTable::Run& run : table.runs) write_row(csv, run, table);
  file.commit();
}

}  // namespace adanet
