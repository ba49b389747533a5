#include "estimator/problem/monotone_columns.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/data/encode/cell_encoder.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

[[noreturn]] void refuse_monotone(const std::string& column, std::string_view reason) {
  throw InputError(fmt::format("data.monotone: {} {}", in_quotes(column), reason));
}

void require_input_column(const std::string& name, const Table& table, const Spec& spec, const Schema& schema) {
  if (std::ranges::count(schema.features, name, &Feature::name) > 0) return;
  if (std::ranges::count(schema.targets, name, &Target::name) > 0)
    refuse_monotone(name, "is a target; name the columns that its prediction should follow");
  if (std::ranges::count(spec.data.ignore, name) > 0) refuse_monotone(name, "is also in data.ignore");
  if (name == spec.data.weight || name == spec.validation.group || name == spec.validation.fold_column)
    refuse_monotone(name, "is the weight, the group or the fold column, which the model does not read");
  std::vector<std::string> names(table.columns.size());
  std::ranges::transform(table.columns, names.begin(), &Column::name);
  // A column that was left out has had its notice, and cannot move the prediction either way.
  if (std::ranges::count(names, name) == 0)
    refuse_monotone(name, fmt::format("is not a column of {}; {}", table.file, suggest(name, names)));
}

void require_ordered(const Feature& feature) {
  if (feature.type == ColumnType::categorical)
    refuse_monotone(
        feature.name,
        "is read as categories, which have no order; write it as numbers, and give it no other type in data.types");
  if (is_of_text(feature.part)) refuse_monotone(feature.name, "is read as free text, which has no order");
}

bool is_cyclic(Part part) {
  return part == Part::month || part == Part::day || part == Part::weekday || part == Part::hour;
}

}  // namespace

void mark_monotone_columns(const Table& table, const Spec& spec, Schema& schema, Notices& notices) {
  for (const Target& target : schema.targets) {
    if (spec.data.monotone.empty() || target.task != Task::multiclass) continue;
    throw InputError(fmt::format(
        "data.monotone needs a prediction that can rise, but the target {} has {} classes in no order; if they are "
        "numbers, set head.type to regression",
        in_quotes(target.name), target.classes.size()));
  }
  for (const auto& [name, trend] : spec.data.monotone) {
    require_input_column(name, table, spec, schema);
    for (Feature& feature : schema.features) {
      if (feature.name != name) continue;
      require_ordered(feature);
      feature.monotone = trend;
    }
    if (std::erase_if(schema.features, [](const Feature& each) { return each.monotone && is_cyclic(each.part); }) > 0) {
      notices.push_back(
          fmt::format("column {} is monotone, so its month, day, weekday and hour are not used", in_quotes(name)));
    }
  }
}

}  // namespace adanet
