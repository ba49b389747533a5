#include "estimator/compact/estimated_scores.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <map>

#include "adanet/graph/copier.h"
#include "adanet/graph/execution/predict.h"
#include "estimator/compact/imitation.h"
#include "estimator/intervals/inherit_intervals.h"

namespace adanet::compaction {
namespace {

Matrix predictions_from(ConstView logits, const Model& model) {
  const Network& outputs = model.graph.network(ensemble_network);
  Graph head;
  Copier copier(model.graph, head);
  copier.replace(outputs.output(logits_output), head.input(features_input, Shape::rows_of(logits.columns)));
  return predict(head, copier.copy(outputs.output(predictions_output)).id(), logits);
}

/// The most particular of the scores that covers the target, or empty.
std::string score_of(const Target& target, const Schema& schema, const Setting& scores) {
  const bool is_number = target.task == Task::regression;
  if (!is_number && !has_built_in_head(schema)) return {};
  const std::string metric = is_number ? "rmse" : average_loss_metric;
  const std::string head = target.head.empty() ? "" : '/' + target.head;
  for (const std::string& name : {fmt::format("{}/{}{}", metric, target.name, head), metric + head}) {
    if (scores[name].is_number() && std::isfinite(scores[name].number())) return name;
  }
  return {};
}

/// The mean squared difference in the target's unit, or for classes the mean divergence.
double disagreement(const Target& target, ConstView teacher, ConstView student, std::size_t first) {
  constexpr double least_chance = 1e-30;
  double sum = 0;
  for (std::size_t row = 0; row < teacher.rows; ++row) {
    for (std::size_t i = first; i < first + target.prediction_width(); ++i) {
      const double theirs = teacher(row, i);
      const double ours = student(row, i);
      sum += target.task == Task::regression
                 ? std::pow((ours - theirs) * target.magnitude, 2)
                 : theirs * std::log(std::max(theirs, least_chance) / std::max(ours, least_chance));
    }
  }
  return std::max(sum, 0.0) / static_cast<double>(teacher.rows);
}

}  // namespace

ScoreEstimator::ScoreEstimator(const Model& teacher, ConstView rows, ConstView teacher_logits)
    : teacher_(teacher), rows_(rows), predictions_(predictions_from(teacher_logits, teacher)) {}

Matrix ScoreEstimator::predictions_of(const Model& student) const {
  return predict(student.graph, student.graph.network(ensemble_network).output(predictions_output), rows_);
}

Setting::Map ScoreEstimator::scores(const Model& student) const {
  if (teacher_.description["scored_on"] == "training") return {};
  const Setting& known = teacher_.description["metrics"];
  const Matrix predicted = predictions_of(student);
  struct Sum {
    double disagreement = 0;
    double targets = 0;
    bool is_root = false;
  };
  std::map<std::string, Sum> sums;
  std::size_t first = 0;
  for (const Target& target : teacher_.schema.targets) {
    if (const std::string name = score_of(target, teacher_.schema, known); !name.empty()) {
      Sum& sum = sums[name];
      sum = {sum.disagreement + disagreement(target, predictions_, predicted, first), sum.targets + 1,
             target.task == Task::regression};
    }
    first += target.prediction_width();
  }
  Setting::Map scores;
  for (const auto& [name, sum] : sums) {
    const double added = sum.disagreement / sum.targets;
    const double score = known[name].number();
    scores.emplace_back(name, sum.is_root ? std::hypot(score, std::sqrt(added)) : score + added);
  }
  return scores;
}

double ScoreEstimator::excess(const Model& student) const {
  const Setting::Map estimated = scores(student);
  double sum = 0;
  for (const auto& [name, score] : estimated)
    sum += score.number() / teacher_.description["metrics"][name].number() - 1;
  return estimated.empty() ? std::numeric_limits<double>::infinity() : sum / static_cast<double>(estimated.size());
}

std::shared_ptr<const Intervals> ScoreEstimator::intervals(const Model& student) const {
  if (!teacher_.intervals) return nullptr;
  const Schema& schema = teacher_.schema;
  return conformal::inherit_intervals(*teacher_.intervals, rows_, predicted_numbers(schema, predictions_),
                                      predicted_numbers(schema, predictions_of(student)));
}

}  // namespace adanet::compaction
