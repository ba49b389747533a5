#include "estimator/compact/compact.h"

#include <fmt/format.h>

#include <cmath>

#include "adanet/base/denormals.h"
#include "adanet/data/datasets/encoder.h"
#include "adanet/model/model_file.h"
#include "adanet/model/outputs.h"
#include "estimator/compact/classroom.h"
#include "estimator/compact/describe_compact.h"
#include "estimator/compact/estimated_scores.h"
#include "estimator/compact/imitation.h"
#include "estimator/compact/lessons.h"
#include "estimator/compact/thinning.h"
#include "subnetworks/derived/derived_features.h"
#include "subnetworks/members/row_sketch.h"
#include "subnetworks/monotone/obedience.h"
#include "subnetworks/subset/subset_builder.h"

namespace adanet {
namespace compaction {
namespace {

using Size = StudentNetwork::Size;

// Shares of the time.
constexpr double for_the_exam = 0.04;
constexpr double for_lessons = 0.4;
constexpr double for_a_trial = 0.05;
constexpr double for_formulas = 0.04;
constexpr double for_a_small_network = 0.3;
constexpr double for_a_smaller_network = 0.07;
constexpr double for_trees = 0.12;
constexpr double for_finishing = 0.015;

/// A model that adds no more than this share to its ensemble's error is not worth making larger.
constexpr double harmless_excess = 0.004;
/// A smaller one is taken in its place if it adds no more than this.
constexpr double negligible_excess = 0.001;
/// The widest network that is tried first.
constexpr int trial_width = 48;
/// A wider network than this many lessons for each unit of width can train does worse than a narrower one.
constexpr double lessons_for_a_unit = 10'000;

/// The rows that there is time to find neighbours among.
std::size_t affordable_rows(std::size_t columns, double seconds) {
  constexpr double numbers_in_a_second = 400'000;
  return static_cast<std::size_t>(std::clamp(numbers_in_a_second * seconds / static_cast<double>(columns), 1e3, 1e6));
}

/// Trees can mend what a network misses of other trees, but cost as much again for every few logits.
bool could_trees_help(const Model& ensemble, std::size_t logits) {
  constexpr std::size_t most_logits = 8;
  double trees_less_others = 0;
  for (const Setting& member : ensemble.description["members"].items()) {
    const Setting& type = learner_of(member["hparams"])["type"];
    trees_less_others += (type == "boosted_trees" || type == "forest" ? 1 : -1) * std::abs(member["weight"].number());
  }
  return logits <= most_logits && trees_less_others > 0;
}

bool has_formulas(const Model& ensemble) {
  return std::ranges::any_of(ensemble.description["members"].items(), [](const Setting& member) {
    const Setting& hparams = without_subset(member["hparams"]);
    return hparams["type"] == Setting(DerivedFeatures::type) && hparams["formulas"] != Setting(0);
  });
}

/// Tries students, and keeps the one that agrees best with the ensemble.
class Compactor {
 public:
  Compactor(const Model& ensemble, ConstView rows, const CompactOptions& options)
      : ensemble_(ensemble),
        options_(options),
        time_(options.seconds, options.is_timed, options.interruptible),
        rows_(ensemble, rows, affordable_rows(rows.columns, options.seconds), Random(options.seed).fork("sample")),
        tutor_(ensemble, rows_, Random(options.seed)),
        exam_(tutor_.exam(time_.take(for_the_exam), time_)),
        marker_(ensemble.schema, exam_.labels.columns()),
        estimator_(ensemble, exam_.features, exam_.labels) {}

  Model run() && {
    best_ = Student{.constant = marker_.constant_logits(exam_.labels, {})}.as_model(ensemble_);
    consider(best_);
    const auto fits = [this](const Model& model) { return is_allowed(model); };
    if (auto part = options_.uses_whole_limit ? thinned(ensemble_, fits) : std::nullopt) consider(std::move(*part));
    if (!ensemble_.members.empty()) teach();
    require_obedient(best_.graph, best_.graph.network(ensemble_network).output(logits_output), ensemble_.schema,
                     "the compact model");
    Setting::Map scores = rows_.allow_an_estimate ? estimator_.scores(best_) : Setting::Map();
    Model model = describe_compact(std::move(best_), ensemble_, std::move(scores));
    if (rows_.allow_an_estimate) model.intervals = estimator_.intervals(model);
    if (is_no_gain(model)) return ensemble_;
    return model;
  }

 private:
  double share_of_limit(const Model& model) const {
    return options_.limit ? options_.limit->share_taken(model, time_.pace()) : 0;
  }
  bool is_allowed(const Model& model) const { return share_of_limit(model) <= 1; }
  bool is_allowed(const Student& student) const { return is_allowed(student.as_model(ensemble_)); }

  bool is_no_gain(const Model& model) const {
    constexpr double least_gain = 1.25;
    const auto time = [&](const Model& each) { return estimate_time(each, time_.pace()).alone; };
    const auto bytes = [](const Model& each) { return static_cast<double>(serialize_model(each).size()); };
    return is_allowed(ensemble_) && time(ensemble_) < least_gain * time(model) &&
           bytes(ensemble_) < least_gain * bytes(model);
  }

  /// Keeps it if its disagreement is under this share of the best one's, and says whether it did.
  bool consider(Model model, double share = 1) {
    const double loss = marker_.mean_loss({logits_of(model, exam_.features), exam_.labels});
    if (!(loss < share * best_loss_)) return false;
    best_ = std::move(model);
    best_loss_ = loss;
    return true;
  }

  void teach() {
    const Classroom room(ensemble_, tutor_.lessons(time_.take(for_lessons), time_), rows_.for_lessons, time_,
                         options_.seed);
    std::vector<Size> sizes = room.sizes();
    sizes.erase(sizes.begin(), std::ranges::find_if(
                                   sizes, [&](const Size& size) { return is_allowed(room.untrained_network(size)); }));
    const auto is_small = [](const Size& size) { return size.hidden.empty() || size.hidden.front() <= trial_width; };
    if (sizes.empty() || is_small(sizes.front())) return teach_within_tight_limit(room, sizes);

    const auto small = std::ranges::find_if(sizes, is_small);
    Model trial = room.network(*small, time_.take(for_a_trial)).as_model(ensemble_);
    double excess = estimator_.excess(trial);
    consider(std::move(trial));
    if (excess > harmless_excess && try_formulas(room, *small)) {
      excess = estimator_.excess(best_);
      for (Size& size : sizes) give_formulas(room, size, small->formulas);
    }
    if (excess <= harmless_excess) return teach_small(room, {small, sizes.end()});
    // One size up is enough for a student that was nearly there.
    teach_large(room, {excess <= 2 * harmless_excess ? small - 1 : sizes.begin(), small});
  }

  /// Whether a network of this size does clearly better with formulas. If so, the size gets them.
  bool try_formulas(const Classroom& room, Size& size) {
    // They cost time for every row, so a slight gain will not do.
    constexpr double share_left_by_formulas = 0.85;
    if (size.for_a_number == 0 || !has_formulas(ensemble_)) return false;
    Size tried = size;
    give_formulas(room, tried, room.find_formulas(time_.take(for_formulas)));
    if (!tried.formulas ||
        !consider(room.network(tried, time_.take(for_a_trial)).as_model(ensemble_), share_left_by_formulas))
      return false;
    size = tried;
    return true;
  }

  /// Unless that would make it too slow.
  void give_formulas(const Classroom& room, Size& size, std::shared_ptr<const StudentFormulas> formulas) const {
    size.formulas = std::move(formulas);
    if (size.for_a_number == 0 || !is_allowed(room.untrained_network(size))) size.formulas.reset();
  }

  void teach_small(const Classroom& room, std::span<const Size> sizes) {
    constexpr double any_share = HUGE_VAL;
    consider(room.network(sizes.front(), time_.take(for_a_small_network)).as_model(ensemble_));
    if (options_.uses_whole_limit || estimator_.excess(best_) > negligible_excess) return;
    for (const Size& size : sizes.subspan(1)) {
      if (size.hidden.size() < 2) return;  // Any less would hardly be faster.
      Model smaller = room.network(size, time_.take(for_a_smaller_network)).as_model(ensemble_);
      if (estimator_.excess(smaller) > negligible_excess) return;
      consider(std::move(smaller), any_share);
    }
  }

  void teach_large(const Classroom& room, std::span<const Size> sizes) {
    constexpr Classroom::Grove correction{.trees = 128, .leaves = 32};
    constexpr double share_left_by_a_correction = 0.9;
    // It recalls more of the real rows, which the exam counts against it.
    constexpr double share_left_by_a_larger_network = 1.3;
    const bool corrects = could_trees_help(ensemble_, exam_.labels.columns());
    const double seconds = time_.take_all_but(for_finishing + (corrects ? for_trees : 0));
    const auto has_time = [&](const Size& size) {
      return room.rows_within(seconds, size) >= lessons_for_a_unit * size.hidden.front();
    };
    const Student network = room.network(*std::find_if(sizes.begin(), sizes.end() - 1, has_time), seconds);
    consider(network.as_model(ensemble_), share_left_by_a_larger_network);
    if (!corrects || time_.seconds() == 0 || estimator_.excess(best_) <= harmless_excess) return;
    const Student corrected = room.with_trees(network, correction, time_.take_all_but(for_finishing));
    if (is_allowed(corrected)) consider(corrected.as_model(ensemble_), share_left_by_a_correction);
  }

  // A network reads every column, and a few small trees only those that matter most.
  void teach_within_tight_limit(const Classroom& room, std::span<const Size> sizes) {
    if (!sizes.empty()) consider(room.network(sizes.front(), time_.take(for_a_small_network)).as_model(ensemble_));
    constexpr std::array<Classroom::Grove, 9> groves{
        {{256, 16}, {128, 16}, {64, 16}, {64, 8}, {32, 8}, {16, 8}, {8, 8}, {4, 4}, {1, 2}}};
    double most_leaves = HUGE_VAL;
    for (const Classroom::Grove grove : groves) {
      if (static_cast<double>(grove.trees * grove.leaves) > most_leaves) continue;
      const double share = for_trees * static_cast<double>(grove.trees + 32) / 256;
      const Student trees = room.with_trees({}, grove, time_.take(share));
      const std::int64_t grown = trees.parts.front().steps;
      Model model = trees.as_model(ensemble_);
      if (const double over = share_of_limit(model); over > 1) {
        // Half the leaves take more than half the time.
        most_leaves = static_cast<double>(grown * grove.leaves) / over;
        continue;
      }
      consider(std::move(model));
      // It may be fast only because time cut it short, and then fewer trees that each go further do better.
      if (grown == grove.trees || time_.seconds() == 0) return;
    }
  }

  const Model& ensemble_;
  const CompactOptions& options_;
  TimeLeft time_;
  RealRows rows_;
  Tutor tutor_;
  Dataset exam_;
  Imitation marker_;
  ScoreEstimator estimator_;
  Model best_;
  double best_loss_ = HUGE_VAL;
};

}  // namespace
}  // namespace compaction

double SpeedLimit::share_taken(const Model& model, Pace pace) const {
  constexpr double margin = 0.1;
  return estimate_time(model, pace).*time / ((1 - margin) * microseconds);
}

Matrix rows_to_teach(const Model& ensemble, const Table& table, Notices& notices) {
  Encoder encoder(ensemble.schema);
  Matrix rows = encoder.features(table);
  if (share_seen(ensemble.training_row_sketch, rows, ensemble.schema) < 0.5) {
    for (const std::string& warning : encoder.warnings()) notices.push_back(table.file + ": " + warning);
  }
  return rows;
}

Model compact(const Model& ensemble, ConstView rows, const CompactOptions& options) {
  if (options.seconds <= 0 || !std::isfinite(options.seconds)) throw InputError("the time limit must be above 0");
  const FlushDenormals as_in_every_task;
  return compaction::Compactor(ensemble, rows, options).run();
}

Model compact_or_refuse(const Model& ensemble, ConstView rows, const CompactOptions& options, Notices& notices) {
  Model model = compact(ensemble, rows, options);
  if (model.description == ensemble.description)
    notices.emplace_back("the model is already about as small and as fast as its student, so it is kept as it is");
  if (!options.limit || !model.members.empty() || ensemble.members.empty()) return model;
  throw InputError(
      fmt::format("no model that reads a column is within {:g} microseconds; even a constant takes about {:.2g}",
                  options.limit->microseconds, estimate_time(model).*options.limit->time));
}

}  // namespace adanet
