#include "estimator/problem/infer_schema.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "adanet/data/checks/target_leaks.h"
#include "adanet/data/columns/census.h"
#include "adanet/data/columns/number_survey.h"
#include "adanet/data/datasets/labels.h"
#include "adanet/data/infer/fetch_columns.h"
#include "adanet/data/infer/identifiers.h"
#include "adanet/data/infer/infer.h"
#include "adanet/data/infer/measurements.h"
#include "adanet/data/infer/vocabulary.h"
#include "adanet/data/limits.h"
#include "adanet/text/text.h"
#include "estimator/problem/monotone_columns.h"
#include "heads/builtins.h"

namespace adanet {
namespace {

// A time column is also a feature: trends are worth learning.
std::set<std::string> columns_with_other_roles(const Spec& spec) {
  std::set<std::string> names(spec.data.ignore.begin(), spec.data.ignore.end());
  for (const auto& name : {spec.data.weight, spec.validation.group, spec.validation.fold_column}) {
    if (name) names.insert(*name);
  }
  return names;
}

std::set<std::string> columns_asked_for(const Spec& spec) {
  std::set<std::string> names;
  for (const auto& [name, kind] : spec.data.types) names.insert(name);
  if (spec.validation.time) names.insert(*spec.validation.time);
  return names;
}

Reading reading_for(ColumnKind kind) {
  if (kind == ColumnKind::date) return Reading::dates;
  return kind == ColumnKind::numeric ? Reading::either : Reading::text;
}

std::optional<ImageShape> image_in(const DataSpec& data) {
  if (data.image.empty()) return std::nullopt;
  return ImageShape{data.image[0], data.image[1], data.image.size() > 2 ? data.image[2] : std::size_t{1}};
}

/// Among several labels, a rare one may be 0 or False in every training row.
std::optional<Target> constant_label(const Table& table, const TargetRequest& request, Notices& notices) {
  const std::vector<std::string>& cells = table.column(request.name).spellings;
  if (request.task.value_or(Task::binary) != Task::binary || cells.size() != 1) return std::nullopt;
  using Classes = std::vector<std::string>;
  const Classes classes = cells[0].size() == 1 ? Classes{"0", "1"} : Classes{"False", "True"};
  if (std::ranges::count(classes, cells[0]) == 0) return std::nullopt;
  notices.push_back(
      fmt::format("the target {} is always {}, so the model will always say so", in_quotes(request.name), cells[0]));
  Target target{.name = request.name, .task = Task::binary, .classes = classes, .head = request.head};
  if (request.positive == classes[0]) std::ranges::reverse(target.classes);
  return target;
}

// A wide table can have thousands of columns that are left out for one reason.
void add_first(std::size_t most, Notices more, std::string_view about, Notices& notices) {
  if (const std::size_t count = more.size(); count > most + 1) {
    more.resize(most);
    more.push_back(fmt::format("{} more notices about {} are not shown", count - most, about));
  }
  std::ranges::move(more, back_inserter(notices));
}

void refuse_joined_sentinels(std::span<const std::string> sentinels) {
  for (const std::string_view sentinel : sentinels) {
    const std::size_t joint = sentinel.find_first_of(", ");
    if (joint == std::string::npos || parse_amount(sentinel) || !looks_like_number(sentinel.substr(0, joint))) continue;
    if (!looks_like_number(sentinel.substr(sentinel.find_last_of(", ") + 1))) continue;
    throw InputError(fmt::format("data.missing: {} would be one cell; write several as a list, such as [-200, -999]",
                                 in_quotes(sentinel)));
  }
}

void check_given_type(const Spec& spec, const TargetRequest& request, const Target& target) {
  const auto given = spec.data.types.find(request.name);
  if (given == spec.data.types.end() || request.task) return;
  if (target.task != (given->second == ColumnKind::numeric ? Task::multiclass : Task::regression)) return;
  throw InputError(
      fmt::format("data.types does not apply to the target {}, whose values suggest {}; choose the task with head.type",
                  in_quotes(target.name), name_of(target.task)));
}

std::optional<ColumnKind> given_kind(const Table& table, const Column& column, const Spec& spec) {
  if (const auto given = spec.data.types.find(column.name); given != spec.data.types.end()) return given->second;
  // Numbers whose order the spec relies on are neither codes nor an identifier, even if they count the rows.
  const bool is_ordered = column.name == spec.validation.time || spec.data.monotone.contains(column.name);
  const bool may_count = is_ordered && (column.is_spelt() || column.type == Column::Type::number);
  if (may_count && Census(table, column, looks_like_number).failed == 0) return ColumnKind::numeric;
  return std::nullopt;
}

struct InferredColumn {
  std::vector<Feature> features;
  Notices notices;
};

std::vector<Feature> features_of(const Table& table, std::span<const Column* const> columns, const Spec& spec,
                                 const Deadline& deadline, Notices& notices) {
  std::vector<InferredColumn> inferred(columns.size());
  const auto infer = [&](std::size_t i, const Column& column) {
    deadline.throw_if_passed();
    inferred[i].features = infer_features(table, column, given_kind(table, column, spec), inferred[i].notices);
  };
  // Only the others can be refused, and which fault is told must not depend on the threads.
  std::vector<const Column*> deferred;
  std::vector<std::size_t> positions;
  const std::vector<std::optional<Feature>> measurements = infer_measurements(table, columns);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (measurements[i] && !spec.data.types.contains(columns[i]->name)) {
      inferred[i].features = {*measurements[i]};
    } else if (columns[i]->deferred) {
      deferred.push_back(columns[i]);
      positions.push_back(i);
    } else {
      infer(i, *columns[i]);
    }
  }
  visit_fetched(table, deferred, [&](std::size_t i, const Column& column) { infer(positions[i], column); });

  std::vector<Feature> features;
  Notices of_constants;
  Notices of_others;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const bool is_constant = columns[i]->spellings.size() == 1;
    std::ranges::move(inferred[i].features, back_inserter(features));
    std::ranges::move(inferred[i].notices, back_inserter(is_constant ? of_constants : of_others));
  }
  add_first(10, std::move(of_constants), "constant columns", notices);
  add_first(30, std::move(of_others), "columns", notices);
  share_text_features(features, table.rows());
  return features;
}

// Every pixel keeps its place and its value, even one that never changes.
std::vector<Feature> pixels_in_columns(const Table& table, std::span<const Column* const> columns,
                                       const ImageShape& image) {
  if (columns.size() != image.size()) {
    throw InputError(
        fmt::format("data.image: such an image has {} values, but {} has {} of features; list any that "
                    "are not pixels in data.ignore",
                    image.size(), table.file, counted(columns.size(), "column")));
  }
  std::vector<Feature> features;
  for (const Column* column : columns) {
    const std::vector<double> values = numbers_in(table, *column, "correct it");
    features.push_back(
        {.name = column->name, .has_missing = std::ranges::any_of(values, [](double x) { return std::isnan(x); })});
  }
  return features;
}

std::vector<Feature> pixels_in_array(const Table& table, const Array& images) {
  std::vector<Feature> features(images.row_size());
  for (std::size_t i = 0; i < features.size(); ++i) features[i].name = positional_name(i);
  if (images.kind != Array::Kind::real && table.sentinels.empty()) return features;
  std::vector<float> values(features.size());
  for (const std::size_t line : table.lines) {
    images.read_row(line - 1, values);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (std::isnan(values[i]) || table.sentinels.has_number(values[i])) features[i].has_missing = true;
    }
  }
  return features;
}

}  // namespace

ReadingPlan training_plan(const Spec& spec, std::span<const TargetRequest> targets) {
  if (targets.size() > most_targets) {
    throw InputError(fmt::format("head: {} targets are over the limit of {}", targets.size(), most_targets));
  }
  if (const Setting& weight = spec.head.setting["weight"]; weight.is_number() && weight.number() != 1) {
    throw InputError("head.weight weighs one of several heads; for a column of row weights, use data.weight");
  }
  ReadingPlan plan{.others = Reading::either, .format = spec.data.format, .image = image_in(spec.data)};
  for (const auto& [name, kind] : spec.data.types) {
    plan.columns[name] = reading_for(kind);
  }
  for (const std::string& name : spec.data.ignore) plan.columns[name] = Reading::skip;
  if (spec.data.weight) plan.columns[*spec.data.weight] = Reading::either;
  if (const auto& time = spec.validation.time; time && plan.columns[*time] == Reading::skip) {
    plan.columns[*time] = Reading::either;
  }
  for (const auto& name : {spec.validation.group, spec.validation.fold_column}) {
    if (name) plan.columns[*name] = Reading::text;
  }
  const std::set<std::string> taken = columns_with_other_roles(spec);
  for (const TargetRequest& target : targets) {
    if (taken.contains(target.name)) {
      throw InputError(fmt::format("the target {} cannot also be ignored, a weight, a group or a fold column",
                                   in_quotes(target.name)));
    }
    plan.columns[target.name] = Reading::either;
    plan.targets.push_back(target.name);
  }
  for (const TargetRequest& target : targets) {
    if (target.task ? target.task != Task::regression : is_named_as_classes(target.name))
      plan.columns[target.name] = Reading::text;
  }
  return plan;
}

Schema infer_schema(const Table& table, const Spec& spec, std::span<const TargetRequest> targets,
                    const Deadline& deadline, Notices& notices) {
  refuse_joined_sentinels(spec.data.format.missing);
  Schema schema{.weight_column = spec.data.weight.value_or(""),
                .image = image_in(spec.data),
                .missing = spec.data.format.missing,
                .metrics = Field<decltype(spec.metrics)>::write(spec.metrics),
                .unnamed_columns = table.unnamed_columns,
                .metric = spec.search.metric.value_or("")};
  std::set<std::string> excluded = columns_with_other_roles(spec);
  for (const TargetRequest& target : targets) {
    const std::optional<Target> constant = targets.size() > 1 ? constant_label(table, target, notices) : std::nullopt;
    schema.targets.push_back(constant ? *constant : infer_target(table, target, notices));
    check_given_type(spec, target, schema.targets.back());
    excluded.insert(target.name);
  }
  fit_weights(table, schema);
  schema.head = settle_head_type(spec.head.setting, schema.targets);

  std::vector<const Column*> columns;
  for (const Column& column : table.columns) {
    if (!excluded.contains(column.name)) columns.push_back(&column);
  }
  if (table.images) {
    if (!schema.image) schema.image = table.images->image();
    schema.features = pixels_in_array(table, *table.images);
  } else {
    schema.features = schema.image ? pixels_in_columns(table, columns, *schema.image)
                                   : features_of(table, columns, spec, deadline, notices);
  }
  if (schema.features.empty()) {
    throw InputError(fmt::format("{} has no column to learn from besides the target{}{}", table.file,
                                 notices.empty() ? "" : ": ", fmt::join(notices, "; ")));
  }
  mark_monotone_columns(table, spec, schema, notices);
  if (!schema.image) leave_out_target_copies(table, columns_asked_for(spec), schema, notices);
  return schema;
}

}  // namespace adanet
