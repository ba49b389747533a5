#include "estimator/load_problem.h"

#include <fmt/format.h>

#include <set>

#include "adanet/base/files.h"
#include "adanet/base/text.h"
#include "adanet/data/encode.h"
#include "estimator/validation.h"
#include "heads/builtins.h"

namespace adanet {
namespace {

// A time column is also a feature, if it is numeric: trends are worth learning.
std::set<std::string> columns_with_other_roles(const Spec& spec, std::span<const TargetRequest> targets) {
  std::set<std::string> names(spec.data.ignore.begin(), spec.data.ignore.end());
  for (const auto& name : {spec.data.weight, spec.validation.group, spec.validation.fold_column}) {
    if (name) names.insert(*name);
  }
  for (const TargetRequest& target : targets) {
    if (!names.contains(target.name)) continue;
    throw InputError(fmt::format("the target {} cannot also be ignored, a weight, a group or a fold column",
                                 in_quotes(target.name)));
  }
  for (const TargetRequest& target : targets) names.insert(target.name);
  return names;
}

ReadingPlan training_plan(const Spec& spec, std::span<const TargetRequest> targets) {
  ReadingPlan plan{.others = Reading::either};
  for (const auto& [name, type] : spec.data.types) {
    plan.columns[name] = type == ColumnType::numeric ? Reading::numbers : Reading::text;
  }
  for (const std::string& name : spec.data.ignore) plan.columns[name] = Reading::skip;
  if (spec.data.weight) plan.columns[*spec.data.weight] = Reading::numbers;
  if (spec.validation.time) plan.columns[*spec.validation.time] = Reading::either;
  for (const auto& name : {spec.validation.group, spec.validation.fold_column}) {
    if (name) plan.columns[*name] = Reading::text;
  }
  for (const TargetRequest& target : targets) plan.columns[target.name] = Reading::either;
  for (const TargetRequest& target : targets) {
    if (target.task && target.task != Task::regression) plan.columns[target.name] = Reading::text;
  }
  return plan;
}

Schema infer_schema(const Table& table, const Spec& spec, std::span<const TargetRequest> targets,
                    const std::set<std::string>& excluded, Notices& notices) {
  Schema schema{.weight_column = spec.data.weight.value_or("")};
  for (const TargetRequest& target : targets) schema.targets.push_back(infer_target(table, target));
  schema.head = settle_head_type(spec.head.setting, schema.targets);
  schema.metrics = Field<decltype(spec.metrics)>::write(spec.metrics);
  for (const Column& column : table.columns) {
    if (excluded.contains(column.name)) continue;
    const auto given = spec.data.types.find(column.name);
    const auto type = given == spec.data.types.end() ? std::nullopt : std::optional(given->second);
    auto feature = infer_feature(table, column, type, notices);
    // Held-out rows would have only times that training never saw.
    if (feature && !type && column.name == spec.validation.time && feature->type == ColumnType::categorical) continue;
    if (feature) schema.features.push_back(std::move(*feature));
  }
  if (schema.features.empty()) {
    throw InputError(fmt::format("{} has no column to learn from besides the target{}{}", table.file,
                                 notices.empty() ? "" : ": ", fmt::join(notices, "; ")));
  }
  return schema;
}

void append(Dataset& data, const Dataset& more) {
  data.features.append(more.features);
  data.labels.append(more.labels);
  data.weights.insert(data.weights.end(), more.weights.begin(), more.weights.end());
}

}  // namespace

LoadedData load_problem(const Spec& spec, const Registry& registry, std::optional<Table> training) {
  const auto head_type = registry.make(spec.head);
  const std::vector<TargetRequest> targets = head_type->targets();
  const std::set<std::string> excluded = columns_with_other_roles(spec, targets);
  for (const auto& path : {spec.data.test, spec.validation.file}) {
    if (path && !std::filesystem::exists(*path)) open_input(*path);  // fail before the long read
  }
  LoadedData loaded;
  Problem& problem = loaded.problem;
  std::vector<Table> tables;
  tables.push_back(training ? std::move(*training) : read_table(spec.data.train, training_plan(spec, targets)));
  for (const TargetRequest& target : targets) drop_unlabelled(tables[0], target.name, loaded.notices);
  problem.schema = infer_schema(tables[0], spec, targets, excluded, loaded.notices);
  problem.head = head_type->make(problem.schema.targets);
  for (const auto& metric : spec.metrics) problem.metrics.push_back(registry.make(metric));
  problem.data = Encoder(problem.schema).labelled(tables[0]);

  if (spec.validation.file) {
    Encoder encoder(problem.schema);
    ReadingPlan plan = encoder.labelled_plan();
    if (spec.validation.group) plan.columns[*spec.validation.group] = Reading::text;
    if (spec.validation.time) plan.columns.try_emplace(*spec.validation.time, Reading::either);
    Table& table = tables.emplace_back(read_table(*spec.validation.file, plan));
    for (const TargetRequest& target : targets) drop_unlabelled(table, target.name, loaded.notices);
    append(problem.data, encoder.labelled(table));
    for (const std::string& warning : encoder.warnings()) loaded.notices.push_back(table.file + ": " + warning);
  }
  for (const Table& table : tables) loaded.lines.insert(loaded.lines.end(), table.lines.begin(), table.lines.end());
  loaded.validation = split_rows(spec, tables, problem);
  tables.clear();

  if (spec.data.test) loaded.test = read_dataset(*spec.data.test, problem.schema, loaded.notices);
  return loaded;
}

}  // namespace adanet
