#pragma once

// All that a run's report shows. Nothing here grows with the number of rows.

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "estimator/importance/ranking.h"
#include "estimator/report/html/points.h"
#include "heads/metric.h"

namespace adanet::reporting {

inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// Unknown if there is no such metric.
inline double value_of(const Scores& scores, const std::string& metric) {
  const auto found = std::ranges::find(scores, metric, &Score::name);
  return found == scores.end() ? unknown : found->value;
}

/// The two scores that the report follows through a search.
struct Standing {
  double loss = unknown;
  /// In `Findings::headline_metric`.
  double headline = unknown;
};

struct IterationFindings {
  struct Ensemble {
    std::string name;
    std::size_t members = 0;
    double deciding_score = unknown;
    Standing standing;
  };

  struct Candidate {
    std::string name;
    std::string failure;
    Standing standing;
    std::int64_t steps = 0;
    std::string stop_reason;
    bool was_given_weight = false;
  };

  /// From iteration 1 on, entry 0 is the previous ensemble.
  std::vector<Ensemble> leaderboard;
  std::size_t winner = 0;
  bool kept_previous = false;
  std::string reason;
  std::vector<Candidate> candidates;
};

struct MemberFindings {
  std::string name;
  std::string type;
  std::string options;
  double weight = 0;
  double complexity = 0;
  bool residual = false;
  Standing standing;
  std::int64_t kept_steps = 0;
  /// Against steps, in the first fold.
  Points training_loss;
  Points heldout_loss;
};

/// An option whose value differed between a candidate's trials.
struct OptionFindings {
  std::string candidate;
  std::string option;
  /// Its values, unless they are all numbers.
  std::vector<std::string> levels;
  /// Each trial's loss, against the number or the position in `levels`. Unknown for a trial that was dropped.
  Points losses;
};

/// One class against the rest. Counts are sums of row weights.
struct ClassFindings {
  std::string name;
  double actual = 0;
  double predicted = 0;
  double correct = 0;
  /// These are left unset for a binary target's negative class, and for all but the most frequent of many.
  double auc = unknown;
  Points roc;
};

struct Confusion {
  /// Positions in `TargetFindings::classes`.
  std::size_t actual = 0;
  std::size_t predicted = 0;
  double count = 0;
};

struct Curve {
  std::string name;
  Points points;
};

/// How often held-out labels fell within their intervals.
struct CoverageFindings {
  /// The share that did, against the one that was asked for.
  Points by_level;
  /// At 90%, against the mean prediction of each fifth of the rows: that share, and the intervals' mean width.
  Points by_prediction;
  Points widths;
};

struct TargetFindings {
  std::string name;

  /// Empty for a number. Of more than two, the most frequent come first.
  std::vector<ClassFindings> classes;
  /// The cells that are not zero, largest first.
  std::vector<Confusion> confusions;
  /// How often a prediction came true, against its probability: the positive class's, or the likeliest's of many.
  Points calibration;
  /// The model's own.
  Decision decision;
  /// For a binary target: metrics against the threshold.
  std::vector<Curve> by_threshold;

  double rmse = unknown;
  double mae = unknown;
  /// Labels against predictions, for a sample of rows.
  Points fit;
  /// The share of rows against the middle of each bin of label less prediction.
  Points residual_shares;
  CoverageFindings coverage;
};

struct Effects {
  struct Column {
    std::string name;
    /// Of its numbers. May be empty.
    std::string unit;
    /// For a category, what each point of a curve is of.
    std::vector<std::string> levels;
    /// The mean prediction against the column's value: one for each of `classes`, or one for a number.
    std::vector<Points> curves;
  };

  /// Most important first.
  std::vector<Column> columns;
  std::vector<std::string> classes;
  std::size_t rows = 0;
  bool is_complete = false;
};

struct Importance {
  /// Largest first. Empty if it has not been measured.
  std::vector<ColumnImportance> columns;
  std::size_t rows = 0;
  /// Whether more time would add nothing.
  bool is_complete = false;
  /// Why it is absent, or could not be completed.
  std::string obstacle;
  std::string metric = average_loss_metric;
  Direction better = Direction::lower;
  Effects effects;
};

struct ColumnFindings {
  std::string name;
  std::string type;
  double missing_share = 0;
  std::string values;
};

struct DataFindings {
  std::string file;
  std::size_t rows = 0;
  std::size_t folds = 0;
  bool has_heldout = false;
  bool has_weights = false;
  std::size_t validated_rows = 0;
  std::size_t column_count = 0;
  /// The first of a wide table's.
  std::vector<ColumnFindings> columns;
  /// The rows behind their shares and ranges.
  std::size_t sampled_rows = 0;
  std::vector<std::string> warnings;
};

struct Findings {
  std::string spec;
  DataFindings data;

  /// Why the search ended. Empty if it has not.
  std::string ending;
  double seconds = 0;
  /// When each iteration ended. NaN where a killed process took that with it.
  std::vector<double> iteration_seconds;
  std::vector<IterationFindings> iterations;

  std::string deciding_metric;
  /// `search.metric`, or empty.
  std::string searched_metric;
  std::string headline_metric;
  Scores scores;
  Scores constant_scores;
  Scores test_scores;
  bool is_no_better_than_constant = false;
  /// Then only the test scores are the model's own, and all else is of the ensemble that it was made from.
  bool is_model_compacted = false;
  /// As the summary counts them, if even the member that learnt from the most had only some of its training rows.
  std::optional<std::size_t> rows_learnt_from;

  /// Heaviest first, without those of weight zero.
  std::vector<MemberFindings> members;
  bool has_bias = false;
  std::vector<OptionFindings> options;
  std::vector<TargetFindings> targets;
  /// The validated rows behind `targets`.
  std::size_t diagnosed_rows = 0;
  Importance importance;

  const char* scored_on() const { return data.has_heldout ? "held-out" : "training"; }
};

}  // namespace adanet::reporting
