#include "estimator/compact/classroom.h"

#include <cmath>

#include "adanet/data/split/subset.h"
#include "adanet/model/outputs.h"
#include "estimator/compact/imitation.h"
#include "estimator/compact/lessons.h"
#include "subnetworks/derived/formula_search.h"
#include "subnetworks/job/job.h"
#include "subnetworks/members/frozen_graph.h"
#include "subnetworks/trees/boosted_trees.h"

namespace adanet::compaction {
namespace {

constexpr float temperature = 2;

/// To the learners, each logit is a target that is a number.
Problem problem_of(const Schema& schema, Dataset lessons, std::size_t logits) {
  // A job ends by predicting the rows that it held out, or else all of them.
  constexpr std::size_t held_out = 8;
  Fold fold = fold_in_order(lessons.rows() - held_out, held_out);
  return {.schema = {.features = schema.features, .targets = std::vector<Target>(logits)},
          .data = std::move(lessons),
          .splits = {.folds = {std::move(fold)}},
          .head = std::make_shared<Imitation>(schema, logits, temperature)};
}

std::size_t logits_in(const Model& model) {
  return model.graph.node(model.graph.network(ensemble_network).output(logits_output)).shape.size();
}

Matrix side_by_side(ConstView left, ConstView right) {
  Matrix both(left.rows, left.columns + right.columns);
  for (std::size_t row = 0; row < left.rows; ++row)
    std::ranges::copy(right.row(row), std::ranges::copy(left.row(row), both.row(row).begin()).out);
  return both;
}

/// The wider a table, the more of a network's cost is its first layer.
int values_for_a_number(std::size_t columns) {
  if (columns == 0) return 0;
  if (columns <= 12) return 8;
  return columns <= 48 ? 4 : 2;
}

/// With thousands of levels, their values are most of the file.
int values_for_a_category(const Schema& schema) {
  constexpr std::size_t many_levels = 2000;
  std::size_t levels = 0;
  for (const Feature& feature : schema.features) levels += feature.part == Part::term ? 0 : feature.levels.size();
  return levels > many_levels ? 4 : 8;
}

}  // namespace

Classroom::Classroom(const Model& teacher, Dataset lessons, ConstView real_rows, const TimeLeft& time,
                     std::uint64_t seed)
    : teacher_(teacher),
      time_(time),
      seed_(seed),
      problem_(problem_of(teacher.schema, std::move(lessons), logits_in(teacher))),
      knots_(teacher.schema, real_rows) {
  // Networks find their columns' statistics in the cache. Those of all the lessons would take too long on a wide table.
  Problem sample = problem_of(teacher.schema, first_lessons(static_cast<double>(real_rows.rows)), logits_in(teacher));
  untrained(sample, {});
  problem_.cache = std::move(sample.cache);
}

Dataset Classroom::first_lessons(double wanted) const {
  constexpr double cells_in_a_sample = 200'000;
  const Dataset& all = problem_.data;
  const double fewest = std::clamp(cells_in_a_sample / static_cast<double>(all.features.columns()), 256.0, 5000.0);
  const std::size_t rows = std::min(all.rows(), static_cast<std::size_t>(std::max(wanted, fewest)));
  return {Matrix(all.features.view().slice(0, rows)), Matrix(all.labels.view().slice(0, rows))};
}

std::vector<StudentNetwork::Size> Classroom::sizes() const {
  const int number = values_for_a_number(knots_.columns.size());
  const int category = values_for_a_category(teacher_.schema);
  return {{{192, 192, 192}, number, category},
          {{128, 128, 128}, number, category},
          {{96, 96, 96}, number, category},
          {{64, 64, 64}, number, category},
          {{48, 48}, std::min(number, 4), 4},
          {{32, 32}, std::min(number, 2), 4},
          {{16, 16}, std::min(number, 2), 2},
          {{16, 16}, 0, 2},
          {{8}, 0, 2},
          {{}, 0, 1}};
}

std::shared_ptr<const StudentFormulas> Classroom::find_formulas(double seconds) const {
  constexpr std::size_t count = 12;
  constexpr double most_rows = 20'000;
  const std::size_t logits = problem_.head->logits_dimension();
  const double seconds_for_a_row = 1.5e-5 + 2e-7 * static_cast<double>(problem_.data.features.columns() + 3 * logits);
  const double affordable = seconds / seconds_for_a_row;
  const Problem sample = problem_of(teacher_.schema, first_lessons(std::min(affordable, most_rows)), logits);
  if (static_cast<double>(sample.data.rows()) > 1.5 * affordable) return nullptr;
  const FrozenEnsemble none;
  Graph graph;
  const BuildContext context(
      {.problem = sample, .previous_ensemble = none, .deadline = time_.interruption(), .seed = seed_}, graph);
  derived::Formulas found = derived::search_arithmetic(context, count);
  if (found.formulas.empty()) return nullptr;
  auto formulas = std::make_shared<const StudentFormulas>(std::move(found), sample.data.features);
  return formulas->knots.columns.empty() ? nullptr : formulas;
}

FoldModel Classroom::untrained(const Problem& problem, const StudentNetwork::Size& size) const {
  const FrozenEnsemble none;
  Graph graph("network/");
  BuildContext context({.problem = problem, .previous_ensemble = none}, graph);
  return without_input_scale(freeze_graph(StudentNetwork(size, knots_, {}).build(context)));
}

Student Classroom::untrained_network(const StudentNetwork::Size& size) const {
  return {.parts = {{.name = "network", .model = untrained(problem_, size)}}};
}

double Classroom::rows_within(double seconds, const StudentNetwork::Size& size) const {
  constexpr double predictions_for_a_lesson = 3.5;
  const FoldModel network = untrained(problem_, size);
  const double microseconds = estimate_time(network.graph, {&network.logits, 1}, time_.pace()).in_batch;
  return 1e6 * seconds * std::sqrt(std::min<std::size_t>(time_.threads(), 4)) /
         (predictions_for_a_lesson * microseconds);
}

Student::Part Classroom::train(const Builder& builder, const Problem& problem, double seconds) const {
  const FrozenEnsemble none;
  JobRequest request{.builder = builder, .problem = problem, .previous_ensemble = none, .seed = seed_};
  request.deadline = time_.interruption();
  if (time_.is_timed()) request.seconds = seconds;
  JobResult result = run_job(request);
  return {builder.name(), std::move(result.model), builder.hparams(), result.complexity, result.steps};
}

Student Classroom::network(const StudentNetwork::Size& size, double seconds) const {
  constexpr double most_passes = 50;
  constexpr double fewest_rows = 200'000;
  const std::size_t shards = std::min<std::size_t>(time_.threads(), 4);
  StudentNetwork::Training training{.shards = shards, .shard_rows = shards > 2 ? 128U : 256U};
  // With a clock, that ends the training.
  double rows = std::max(most_passes * static_cast<double>(problem_.data.rows()), fewest_rows);
  if (!time_.is_timed()) rows = std::min(rows, rows_within(seconds, size));
  training.steps = 1 + std::llround(rows / static_cast<double>(training.shards * training.shard_rows));
  Student student{.parts = {train(StudentNetwork(size, knots_, training), problem_, seconds)}};
  FoldModel& network = student.parts.front().model;
  network = without_input_scale(network);
  round_parameters(network.graph);
  return student;
}

Student Classroom::with_trees(Student base, Grove grove, double seconds) const {
  constexpr Work growing_a_cell{.one_by_one = 1};
  const std::size_t logits = problem_.head->logits_dimension();
  // Putting a column into bins costs as much as this many trees.
  constexpr std::int64_t preparing = 40;
  const std::size_t cells = (problem_.data.features.columns() + 16) * ((1 + logits / 2) * grove.trees + preparing);
  Dataset lessons = first_lessons(1e6 * seconds / time_.pace().microseconds(cells * growing_a_cell));
  if (!base.parts.empty())
    lessons.labels = side_by_side(lessons.labels, logits_of(base.as_model(teacher_), lessons.features));
  // A few trees must each go most of the way.
  const double rate = std::clamp(2 / std::sqrt(grove.trees), 0.1, 1.0);
  const BoostedTrees trees({.name = "trees",
                            .learning_rate = rate,
                            .leaves = grove.leaves,
                            .max_leaf_step = 4,
                            .row_fraction = 0.5,
                            .stopping = {.max_steps = grove.trees}});
  base.parts.push_back(train(trees, problem_of(teacher_.schema, std::move(lessons), logits), seconds));
  return base;
}

}  // namespace adanet::compaction
