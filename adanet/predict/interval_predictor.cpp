#include "adanet/predict/interval_predictor.h"

#include <fmt/format.h>

#include "adanet/model/intervals.h"

namespace adanet {
namespace {

const char* why_no_intervals(const Model& model) {
  const Setting& scored_on = model.description["scored_on"];
  const Setting& ensemble_scored_on = model.description["compacted_from"]["scored_on"];
  if (scored_on == "training" || ensemble_scored_on == "training")
    return "they come from held-out rows, and its search had none; search again without `validation: none`";
  if (!ensemble_scored_on.is_null()) {
    return "its ensemble had none, or it was taught on too few rows to tell its own error; compact an ensemble that "
           "has them, on its training table";
  }
  if (model.description["iterations"].is_null()) return "it is one member of an ensemble; use the whole ensemble";
  return "an earlier release made it, or too few rows were held out; search again";
}

}  // namespace

IntervalPredictor::IntervalPredictor(const Model& model, double level)
    : model_(model), level_(level), targets_(numeric_targets(model.schema)) {
  if (const bool is_share = level > 0 && level < 1; !is_share)
    throw InputError(fmt::format("an interval's level must be above 0 and below 1, such as 0.9, and not {}", level));
  if (targets_.empty())
    throw InputError("intervals are for numbers, and this model predicts only classes; use their probabilities");
  if (!model.intervals) throw InputError(fmt::format("the model has no intervals: {}", why_no_intervals(model)));
  for (const ErrorTable& table : model.intervals->tables) {
    if (level <= table.levels.back()) continue;
    throw InputError(fmt::format(
        "the model's intervals rest on too few held-out rows for a level of {}; the highest that they support is {}",
        level, table.levels.back()));
  }
}

Matrix IntervalPredictor::predict(ConstView features, ConstView outputs) const {
  const Intervals& intervals = *model_.intervals;
  const Matrix numbers = predicted_numbers(model_.schema, outputs);
  const Matrix spreads = intervals.spreads(features, numbers);
  Matrix all(numbers.rows(), 2 * targets_.size());
  for (std::size_t row = 0; row < numbers.rows(); ++row) {
    for (std::size_t j = 0; j < targets_.size(); ++j) {
      const Target& target = model_.schema.targets[targets_[j]];
      const Bounds bounds = intervals.tables[j].bounds(target, numbers(row, j), spreads(row, j), level_);
      all(row, 2 * j) = static_cast<float>(bounds.lower);
      all(row, 2 * j + 1) = static_cast<float>(bounds.upper);
    }
  }
  return all;
}

}  // namespace adanet
