#include "subnetworks/generator.h"

namespace adanet {

DataShape shape_of(const Problem& problem) {
  DataShape shape{.folds = problem.splits.folds.size(),
                  .logits_dimension = problem.head->logits_dimension(),
                  .task = problem.schema.targets.front().task,
                  .rows = problem.data.rows()};
  const std::span<const Fold> scored = problem.splits.scored_folds();
  for (const Fold& fold : scored) {
    shape.training_rows += fold.training.size();
    shape.heldout_rows += fold.heldout.size();
  }
  shape.training_rows /= scored.size();
  shape.heldout_rows /= scored.size();
  for (const Feature& feature : problem.schema.features) {
    if (feature.part == Part::term) {
      shape.terms += feature.levels.size();
      continue;
    }
    ++(feature.type == ColumnType::numeric ? shape.numeric_columns : shape.categorical_columns);
    if (feature.part == Part::word) ++shape.word_flags;
    shape.levels += feature.levels.size();
    if (feature.monotone) ++shape.monotone_columns;
  }
  return shape;
}

}  // namespace adanet
