#include "estimator/load_problem.h"

#include <fmt/format.h>

#include "adanet/base/error.h"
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

Dataset read_test_file(const DataSpec& data, const std::string& file, const Schema& schema, Notices& notices) {
  try {
    return read_dataset({file, data.test_labels}, schema, notices, data.format);
  } catch (const InputError& error) {
    const FileFormat& format = data.format;
    if (!format.skip_lines && !format.header && !format.encoding && format.separator == Separator::infer &&
        format.decimal == Decimal::infer)
      throw;
    throw InputError(
        fmt::format("{}\n  The data keys that say how a file is written apply to the test file too. If it is written "
                    "otherwise, leave it out and use `adanet evaluate`.",
                    error.what()));
  }
}

}  // namespace

LoadedData load_problem(const Spec& spec, const Registry& registry, const TableSource& training) {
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
  tables.push_back(
      training ? training(plan)
               : read_table({spec.data.train, spec.data.train_labels}, plan, names_in(targets), loaded.notices));
  drop_unusable_rows(tables[0], names_in(targets), spec.data.weight.value_or(""), loaded.notices);
  problem.schema = infer_schema(tables[0], spec, targets, loaded.notices);
  problem.head = head_type->make(problem.schema.targets);
  problem.data = Encoder(problem.schema).labelled(tables[0]);
  std::ranges::move(find_leaks(problem.schema, problem.data), back_inserter(loaded.notices));

  if (spec.validation.file) tables.push_back(add_validation_file(spec, *spec.validation.file, problem, loaded.notices));
  for (const Table& table : tables) loaded.lines.insert(loaded.lines.end(), table.lines.begin(), table.lines.end());
  loaded.validation = split_rows(spec, tables, problem);
  tables.clear();

  if (spec.data.test) loaded.test = read_test_file(spec.data, *spec.data.test, problem.schema, loaded.notices);
  return loaded;
}

}  // namespace adanet
