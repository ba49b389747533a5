#include "estimator/intervals/coverage.h"

#include <algorithm>
#include <cmath>

namespace adanet::conformal {
namespace {

constexpr double usual_level = 0.9;

struct Outcome {
  double width = 0;
  /// How far outside the bounds the label is.
  double miss = 0;
};

Outcome outcome_of(const Target& target, const ErrorTable& table, const ScaledError& row, double level) {
  const auto [lower, upper] = table.bounds(target, row.prediction, row.spread, level);
  const double label = double{row.prediction} + row.error;
  // A label is never below the bound that its target's floor sets, but rounding its error may put it there.
  const bool is_at_floor = table.stops_at_zero(target) && lower <= target.label_of(0);
  return {upper - lower, std::max({is_at_floor ? 0 : lower - label, label - upper, 0.0})};
}

/// A row, and a table that it has not informed.
struct Trial {
  const ScaledError* row = nullptr;
  std::size_t table = 0;
};

struct CrossCalibration {
  CrossCalibration(std::span<const ScaledError> errors, const HeldoutErrors& heldout) {
    const auto among = [&](std::span<const Row> listed) {
      std::vector<bool> is_listed(heldout.rows.size());
      for (const Row position : listed) is_listed[position] = true;
      return [is_listed = std::move(is_listed)](const ScaledError& error) { return is_listed[error.position]; };
    };
    for (const Fold& fold : heldout.folds) {
      std::vector<ScaledError> known;
      std::ranges::copy_if(errors, back_inserter(known), among(fold.training));
      if (highest_level(known) == 0) continue;
      const auto is_heldout = among(fold.heldout);
      for (const ScaledError& error : errors) {
        if (is_heldout(error)) trials.push_back({&error, tables.size()});
      }
      tables.push_back(calibrate(known, {.share_of_copies = heldout.share_of_copies}));
    }
  }

  bool supports(double level) const {
    return !trials.empty() &&
           std::ranges::all_of(tables, [&](const ErrorTable& table) { return level <= table.levels.back(); });
  }

  std::vector<ErrorTable> tables;
  std::vector<Trial> trials;
};

/// Weighted means.
struct Summary {
  double prediction = 0;
  double covered = 0;
  double width = 0;
};

Summary summarize(const Target& target, std::span<const ErrorTable> tables, std::span<const Trial> trials,
                  double level) {
  constexpr double steps_of_a_share = 1e4;
  Summary sums;
  double weight = 0;
  for (const auto& [row, table] : trials) {
    const Outcome outcome = outcome_of(target, tables[table], *row, level);
    weight += row->weight;
    sums.prediction += double{row->weight} * row->prediction;
    sums.covered += outcome.miss == 0 ? row->weight : 0;
    sums.width += row->weight * outcome.width;
  }
  return {target.number_of(sums.prediction / weight),
          std::round(steps_of_a_share * sums.covered / weight) / steps_of_a_share,
          target.magnitude * sums.width / weight};
}

}  // namespace

Setting describe_coverage(const Target& target, std::span<const ScaledError> errors, const HeldoutErrors& heldout) {
  CrossCalibration cross(errors, heldout);
  Setting::List coverage;
  for (const double level : {0.5, 0.8, usual_level, 0.95, 0.99}) {
    if (!cross.supports(level)) break;
    coverage.emplace_back(
        Setting::Map{{"level", level}, {"covered", summarize(target, cross.tables, cross.trials, level).covered}});
  }

  constexpr std::ptrdiff_t parts = 5;
  Setting::List fifths;
  std::span<Trial> rest = cross.trials;
  for (std::ptrdiff_t left = parts; left > 0 && std::ssize(rest) >= left && cross.supports(usual_level); --left) {
    const auto end = rest.begin() + std::ssize(rest) / left;
    // Equal predictions must not stay in the order of their errors.
    std::ranges::nth_element(rest, end, {},
                             [](const Trial& trial) { return std::pair(trial.row->prediction, trial.row->position); });
    const Summary fifth = summarize(target, cross.tables, {rest.begin(), end}, usual_level);
    fifths.emplace_back(
        Setting::Map{{"prediction", fifth.prediction}, {"covered", fifth.covered}, {"width", fifth.width}});
    rest = {end, rest.end()};
  }
  return Setting::Map{{"coverage", std::move(coverage)}, {"fifths", std::move(fifths)}};
}

double interval_score(const Target& target, const ErrorTable& table, std::span<const ScaledError> errors) {
  double sum = 0;
  double weight = 0;
  for (const ScaledError& row : errors) {
    const Outcome outcome = outcome_of(target, table, row, usual_level);
    sum += row.weight * (outcome.width + 2 / (1 - usual_level) * outcome.miss);
    weight += row.weight;
  }
  return sum / weight;
}

}  // namespace adanet::conformal
