#include "host/leaderboard.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "estimator/iteration/describe.h"
#include "subnetworks/job/job.h"
#include "subnetworks/subset/subset_builder.h"

namespace adanet::host {
namespace {

/// `entry` has the keys of a member in a model's description.
Setting row_of(const Setting& entry) {
  Setting row = Setting::Map{{"name", entry["name"]},
                             {"type", learner_of(entry["hparams"])["type"]},
                             {"iteration", entry["iteration_number"]},
                             {"weight", entry["weight"]}};
  const std::set<std::string> taken{"name",  "type",    "iteration", "weight", "complexity",
                                    "steps", "seconds", "failure",   "hparams"};
  for (const auto& [name, score] : entry["metrics"].entries())
    row.entry(taken.contains(name) ? "metric/" + name : name) = score;
  for (const char* key : {"complexity", "steps", "seconds", "failure", "hparams"}) row.entry(key) = entry[key];
  return row;
}

Setting entry_of(const Report& report, const Model& model) {
  Setting entry = describe(report);
  const std::string name = subnetwork_name(report.iteration_number, report.name);
  const auto member = std::ranges::find(model.members, name, &MemberInfo::name);
  entry.entry("name") = name;
  entry.entry("weight") = member == model.members.end() ? 0.0 : member->weight;
  if (report.seconds) entry.entry("seconds") = *report.seconds;
  if (report.failure.empty()) {
    entry.entry("complexity") = report.complexity;
    entry.entry("steps") = report.kept_steps;
  } else {
    entry.entry("failure") = report.failure;
  }
  return entry;
}

}  // namespace

Setting leaderboard(const Model& model, std::span<const Report> reports) {
  const Setting& description = model.description;
  Setting::List rows{row_of(Setting::Map{
      {"name", "ensemble"}, {"iteration_number", description["iteration"]}, {"metrics", description["metrics"]}})};
  for (const Report& report : reports) rows.push_back(row_of(entry_of(report, model)));
  if (reports.empty()) std::ranges::transform(description["members"].items(), back_inserter(rows), row_of);
  std::ranges::stable_sort(rows.begin() + 1, rows.end(), {}, [](const Setting& row) {
    const Setting& loss = row[average_loss_metric];
    return loss.is_number() && !std::isnan(loss.number()) ? loss.number() : HUGE_VAL;
  });
  return rows;
}

}  // namespace adanet::host
