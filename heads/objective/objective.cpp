#include "heads/objective/objective.h"

#include <cmath>
#include <ranges>

#include "adanet/base/columns.h"
#include "adanet/base/error.h"
#include "adanet/data/split/sample_positions.h"
#include "heads/builtins.h"
#include "heads/metrics/columns.h"
#include "heads/objective/metric_sample.h"

namespace adanet {
namespace {

Scores scores_of(Metric& metric, const Examples& examples) {
  metric.update(examples);
  return metric.result();
}

}  // namespace

Objective::Objective(Schema schema, std::shared_ptr<const Head> head, const MetricFunctions& functions,
                     const Dataset& data)
    : schema_(std::move(schema)), head_(std::move(head)) {
  const std::size_t width = data.features.columns() + schema_.prediction_width();
  const std::vector<Row> rows = sample_positions(data.rows(), rows_to_sample(width));
  const Labels labels = gather_labels(data, rows);
  const Matrix features = gather_rows(data.features, rows);
  const Matrix logits = repeat_row(head_->constant_logits(labels.values, labels.weights), rows.size());
  const Matrix predictions = head_->predict(logits);
  const Matrix classes = decide(predictions, schema_.targets, decisions_of(schema_));
  const Examples examples{logits, labels.values, labels.weights, features, predictions, classes};

  find_source(functions, examples);
  if (better_ == Direction::neither) throw InputError(name() + " is neither better high nor better low");
  for (std::size_t k = 0; k < schema_.targets.size(); ++k) {
    if (depends_on_classes_of(k, examples)) decided_targets_.push_back(k);
  }
}

// Of two scores of one name, the later stands.
void Objective::find_source(const MetricFunctions& functions, const Examples& examples) {
  Scores all;
  for (const auto& function : std::views::reverse(functions)) {
    std::ranges::copy(scores_of(*function->start(schema_), examples), back_inserter(all));
    if (std::ranges::count(all, name(), &Score::name) == 0) continue;
    function_ = function;
    break;
  }
  if (!function_) std::ranges::copy(head_->score(examples), back_inserter(all));
  better_ = find_score(all, name()).better;
}

// It does if right classes score otherwise than wrong ones.
bool Objective::depends_on_classes_of(std::size_t target, Examples examples) const {
  const std::size_t classes = schema_.targets[target].classes.size();
  if (classes == 0) return false;
  Matrix decided(examples.decisions);
  examples.decisions = decided;
  const auto loss_if_off_by = [&](std::size_t error) {
    for (std::size_t row = 0; row < decided.rows(); ++row)
      decided(row, target) =
          static_cast<float>((static_cast<std::size_t>(examples.labels(row, target)) + error) % classes);
    return loss(examples);
  };
  const double if_right = loss_if_off_by(0);
  const double if_wrong = loss_if_off_by(1);
  return if_right != if_wrong && !(std::isnan(if_right) && std::isnan(if_wrong));
}

bool Objective::is_built_in() const {
  return !function_ || dynamic_cast<const TargetMetric*>(function_.get()) != nullptr;
}

bool Objective::follows_loss() const {
  if (!is_built_in()) return false;
  if (name() == average_loss_metric || name() == "loss") return true;
  const std::optional<std::string> suited = loss_that_suits(name());
  return suited && schema_.targets.size() == 1 && schema_.head["loss"] == Setting(*suited);
}

Score Objective::score(const Examples& examples) const {
  // Without all the head's other metrics, of which AUC sorts the rows.
  if (!function_ && name() == average_loss_metric)
    return {name(), head_->reported_loss(examples) / examples.total_weight(), better_};
  return find_score(function_ ? scores_of(*function_->start(schema_), examples) : head_->score(examples), name());
}

Decision Objective::tune_one(std::size_t target, Examples examples, Tuning tuning) const {
  const Target& own = schema_.targets[target];
  std::size_t first = 0;
  for (const Target& earlier : std::span(schema_.targets).first(target)) first += earlier.prediction_width();
  const Matrix probabilities = columns_of(examples.predictions, {first, own.classes.size()});
  const Matrix labels = columns_of(examples.labels, {target, 1});
  const Forecasts forecasts{probabilities, labels.flat(), examples.weights};

  if (const auto* const known = dynamic_cast<const LabelMetric*>(function_.get())) {
    if (std::optional<Decision> best = known->known_decision(own)) return *best;
    const auto formula = [sign = better_ == Direction::higher ? -1 : 1,
                          of = known->formula_for(own)](const Confusion& confusion) { return sign * of(confusion); };
    return tune_decision(forecasts, judge_by_expectation(forecasts, formula), own.task, own.decision, tuning);
  }
  Matrix decided(examples.decisions);
  examples.decisions = decided;
  const auto judge = [&](std::span<const float> classes) {
    write_columns(as_column(classes), decided, target);
    return loss(examples);
  };
  return tune_decision(forecasts, judge, own.task, own.decision, tuning);
}

// One target after another, each with the others' decisions as they then stand.
Decisions Objective::tune(const Examples& examples, Tuning tuning) const {
  Decisions decisions = decisions_of(schema_);
  for (const std::size_t target : decided_targets_) {
    const Matrix classes = decide(examples.predictions, schema_.targets, decisions);
    Examples standing = examples;
    standing.decisions = classes;
    decisions[target] = tune_one(target, standing, tuning);
  }
  return decisions;
}

}  // namespace adanet
