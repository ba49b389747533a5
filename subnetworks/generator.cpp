#include "subnetworks/generator.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "adanet/base/text.h"

namespace adanet {

DataShape shape_of(const Problem& problem) {
  DataShape shape{.folds = problem.splits.folds.size(),
                  .logits_dimension = problem.head->logits_dimension(),
                  .task = problem.schema.targets.front().task};
  for (const Fold& fold : problem.splits.folds) {
    shape.training_rows += fold.training.size();
    shape.heldout_rows += fold.heldout.size();
  }
  shape.training_rows /= shape.folds;
  shape.heldout_rows /= shape.folds;
  for (const Feature& feature : problem.schema.features) {
    ++(feature.type == ColumnType::numeric ? shape.numeric_columns : shape.categorical_columns);
  }
  return shape;
}

void check_names(const Builders& builders) {
  const auto allowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.'; };
  std::set<std::string> seen;
  for (const auto& builder : builders) {
    const std::string name = builder->name();
    if (name.empty() || name.size() > 100 || !std::ranges::all_of(name, allowed)) {
      throw InputError(
          fmt::format("the candidate name {} must be 1 to 100 letters, digits, '_', '-' or '.'", in_quotes(name)));
    }
    if (!seen.insert(name).second) {
      throw InputError(fmt::format("duplicate candidate name {}; give each a `name` of its own", in_quotes(name)));
    }
  }
}

}  // namespace adanet
