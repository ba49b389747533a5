#include "estimator/compact/lessons.h"

#include <cmath>

#include "adanet/graph/execution/predict.h"
#include "adanet/model/outputs.h"
#include "estimator/compact/thinning.h"
#include "heads/metric.h"
#include "subnetworks/members/row_sketch.h"

namespace adanet::compaction {
namespace {

/// Making up a row takes about this long for each feature, and as long again for ten more.
constexpr Work making_a_feature{.one_by_one = 15};

double seconds_to_label(const Model& teacher, Pace pace) {
  return 1e-6 * (estimate_time(teacher, pace).in_batch +
                 pace.microseconds((teacher.schema.features.size() + 10) * making_a_feature));
}

/// A wild logit on a row that is unlike any real one must not end the teaching.
Matrix labels_from(const Model& teacher, ConstView rows) {
  constexpr float wildest = 1e4;
  Matrix logits = logits_of(teacher, rows);
  for (float& logit : logits.flat()) logit = std::isnan(logit) ? 0 : std::clamp(logit, -wildest, wildest);
  return logits;
}

/// A small table's rows must be mixed well, to show what lies between them. In a large one that would waste a student's
/// room on rows that never occur.
RowMaker::Mix mix_for(std::size_t rows) {
  const double smallness = std::clamp(3000 / static_cast<double>(rows), 0.2, 1.0);
  return {.from_stranger = 0.15 * smallness, .least_reach = smallness};
}

/// `count` rows from `first` on, going round as often as that takes.
Matrix going_round(ConstView rows, std::size_t first, std::size_t count) {
  std::vector<Row> picked(count);
  for (Row& row : picked) row = static_cast<Row>(first++ % rows.rows);
  return gather_rows(rows, picked);
}

}  // namespace

Matrix logits_of(const Model& model, ConstView rows) {
  return predict(model.graph, model.graph.network(ensemble_network).output(logits_output), rows);
}

RealRows::RealRows(const Model& teacher, ConstView rows, std::size_t most, Random random) {
  constexpr std::size_t fewest_for_an_exam = 20;
  constexpr std::size_t most_for_an_exam = 2000;
  std::vector<Row> order = row_range(0, rows.rows);
  random.shuffle(std::span(order));
  order.resize(std::min(order.size(), most));
  for_lessons = gather_rows(rows, order);
  if (covers_sketch(teacher.training_row_sketch, for_lessons, teacher.schema)) return;
  const std::size_t kept_out = std::min(order.size() / 5, most_for_an_exam);
  allow_an_estimate = kept_out >= fewest_for_an_exam;
  if (!allow_an_estimate) return;
  for_the_exam = gather_rows(rows, std::span(order).first(kept_out));
  for_lessons = gather_rows(rows, std::span(order).subspan(kept_out));
}

Tutor::Tutor(const Model& teacher, const RealRows& rows, const Random& random)
    : teacher_(teacher),
      rows_(rows.for_lessons),
      exam_rows_(rows.for_the_exam),
      random_(random),
      maker_(teacher.schema, rows_, random.fork("neighbours")) {}

Dataset Tutor::exam(double seconds, const TimeLeft& time) const {
  constexpr double fewest_rows = 128;
  constexpr double most_rows = 4096;
  const double affordable = seconds * static_cast<double>(time.threads()) / seconds_to_label(teacher_, time.pace());
  const auto count = static_cast<std::size_t>(std::clamp(affordable, fewest_rows, most_rows));
  const Random random = random_.fork("exam");
  Dataset exam{.features = exam_rows_.empty() ? maker_.make(count, {}, random)
                                              : RowMaker(teacher_.schema, exam_rows_, random).make(count, {}, random)};
  exam.labels = labels_from(teacher_, exam.features);
  return exam;
}

std::size_t Tutor::most_lessons() const {
  constexpr std::size_t most_rows = 300'000;
  constexpr std::size_t most_for_a_real_row = 400;
  constexpr std::size_t most_numbers = 40'000'000;
  return std::min({most_rows, most_for_a_real_row * rows_.rows,
                   most_numbers / (rows_.columns + teacher_.schema.prediction_width())});
}

// A teacher recalls the labels of the rows that it trained on. The less noise they have, the more that is worth.
double Tutor::share_of_real_rows() const {
  constexpr double least = 0.15;
  constexpr double most = 0.45;
  const Setting& loss = teacher_.description["metrics"][average_loss_metric];
  const Setting& constant_loss = teacher_.description["constant_metrics"][average_loss_metric];
  if (!loss.is_number() || !constant_loss.is_number() || !(constant_loss.number() > 0)) return least;
  return std::min(std::max(least, most - loss.number() / constant_loss.number()), most);
}

// Each batch is labelled by one fold's models alone. Their logits scatter round the whole teacher's, which a student
// averages away, and there is time for as many more rows as there are folds.
Dataset Tutor::lessons(double seconds, const TimeLeft& time) const {
  const Stopwatch watch;
  std::vector<Model> folds;
  for (std::size_t fold = 0; fold < fold_count(teacher_); ++fold) folds.push_back(one_fold_of(teacher_, fold));
  const std::size_t batch = 512 * time.threads();
  const auto real = static_cast<std::size_t>(share_of_real_rows() * static_cast<double>(batch));
  const double seconds_for_a_row = seconds_to_label(folds.front(), time.pace());

  Dataset lessons;
  const auto spent = [&] {
    return time.is_timed() ? watch.seconds() : static_cast<double>(lessons.rows()) * seconds_for_a_row;
  };
  for (std::size_t turn = 0; turn == 0 || (spent() < seconds && lessons.rows() < most_lessons()); ++turn) {
    time.interruption().throw_if_passed();
    Matrix rows = maker_.make(batch - real, mix_for(rows_.rows), random_.fork(turn));
    rows.append(going_round(rows_, turn * real, real));
    lessons.labels.append(labels_from(folds[turn % folds.size()], rows));
    lessons.features.append(rows);
  }
  return lessons;
}

}  // namespace adanet::compaction
