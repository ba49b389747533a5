#include "estimator/load_problem.h"

#include <fmt/format.h>

#include "adanet/base/files.h"
#include "adanet/data/encode.h"
#include "adanet/data/labels.h"
#include "adanet/data/leaks.h"
#include "estimator/infer_schema.h"
#include "estimator/validation.h"

namespace adanet {
namespace {

std::vector<std::string> names_in(std::span<const TargetRequest> targets) {
  std::vector<std::string> names(targets.size());
  std::ranges::transform(targets, names.begin(), &TargetRequest::name);
  return names;
}

/// Adds the file's rows to the problem's.
Table add_validation_file(const Spec& spec, const std::string& file, Problem& problem, Notices& notices) {
  Encoder encoder(problem.schema);
  ReadingPlan plan = encoder.labelled_plan(spec.data.format);
  if (spec.validation.group) plan.columns[*spec.validation.group] = Reading::text;
  if (spec.validation.time) plan.columns.try_emplace(*spec.validation.time, Reading::either);
  Table table = read_labelled_table({file, spec.validation.labels}, std::move(plan), problem.schema, notices);
  const Dataset more = encoder.labelled(table);
  problem.data.features.append(more.features);
  problem.data.labels.append(more.labels);
  problem.data.weights.insert(problem.data.weights.end(), more.weights.begin(), more.weights.end());
  for (const std::string& warning : encoder.warnings()) notices.push_back(table.file + ": " + warning);
  return table;
}

// A wide table can have thousands of columns that are left out for one reason.
void shorten(Notices& notices) {
  constexpr std::size_t most = 30;
  if (notices.size() <= most + 1) return;
  const std::size_t hidden = notices.size() - most;
  notices.resize(most);
  notices.push_back(fmt::format("{} more notices like these are not shown", hidden));
}

}  // namespace

LoadedData load_problem(const Spec& spec, const Registry& registry, std::optional<Table> training) {
  for (const auto& path : {spec.data.test, spec.data.test_labels, spec.validation.file, spec.validation.labels}) {
    if (path && path != "-" && !std::filesystem::exists(*path)) open_input(*path);  // fail before the long read
  }
  LoadedData loaded;
  Problem& problem = loaded.problem;
  const auto head_type = registry.make(spec.head);
  const std::vector<TargetRequest> targets = head_type->targets();
  for (const auto& metric : spec.metrics) problem.metrics.push_back(registry.make(metric));

  std::vector<Table> tables;
  const ReadingPlan plan = training_plan(spec, targets);
  if (training) training->sentinels = Sentinels(plan.format.missing);
  tables.push_back(
      training ? std::move(*training)
               : read_table({spec.data.train, spec.data.train_labels}, plan, names_in(targets), loaded.notices));
  drop_unusable_rows(tables[0], names_in(targets), spec.data.weight.value_or(""), loaded.notices);
  problem.schema = infer_schema(tables[0], spec, targets, loaded.notices);
  shorten(loaded.notices);
  problem.head = head_type->make(problem.schema.targets);
  problem.data = Encoder(problem.schema).labelled(tables[0]);
  std::ranges::move(find_leaks(problem.schema, problem.data), back_inserter(loaded.notices));

  if (spec.validation.file) tables.push_back(add_validation_file(spec, *spec.validation.file, problem, loaded.notices));
  for (const Table& table : tables) loaded.lines.insert(loaded.lines.end(), table.lines.begin(), table.lines.end());
  loaded.validation = split_rows(spec, tables, problem);
  tables.clear();

  if (spec.data.test) {
    loaded.test =
        read_dataset({*spec.data.test, spec.data.test_labels}, problem.schema, loaded.notices, spec.data.format);
  }
  return loaded;
}

}  // namespace adanet
