#include "estimator/iteration/selection.h"

#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "adanet/base/error.h"

namespace adanet {
namespace {

double merit(const Score& score) { return -as_loss(score); }

Selection replay(std::span<const Score> entries, std::size_t index) {
  if (index >= entries.size()) {
    throw InputError(fmt::format("search.replay: there is no entry {} on a leaderboard of {}, which counts from 0",
                                 index, entries.size()));
  }
  if (std::isnan(entries[index].value)) {
    throw InputError(fmt::format("search.replay: entry {} cannot be taken, because its candidate failed", index));
  }
  return {index, fmt::format("search.replay names entry {}", index)};
}

}  // namespace

void check_deciding_metric(const Scores& constant_scores, const std::string& metric, std::string_view key) {
  try {
    const Score& score = find_score(constant_scores, metric);
    if (score.better == Direction::neither) throw InputError(score.name + " is neither better high nor better low");
    // Labels that leave it undefined for the constant predictor, such as a single class for auc, do so for any model.
    if (!std::isfinite(score.value))
      throw InputError(score.name + " is not defined on the held-out rows; choose another");
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", key, error.what()));
  }
}

Selection select(std::span<const Score> entries, const SelectionRules& rules) {
  if (rules.replay) return replay(entries, *rules.replay);

  std::optional<std::size_t> best;
  for (std::size_t i = rules.has_previous ? 1 : 0; i < entries.size(); ++i) {
    if (!std::isnan(entries[i].value) && (!best || merit(entries[i]) > merit(entries[*best]))) best = i;
  }
  const std::string& metric = entries.front().name;
  if (!best) {
    if (rules.has_previous) return {0, "there was no new ensemble to compare"};
    throw InputError(
        fmt::format("search.evaluator.metric: {} is not defined on the held-out rows; choose another", metric));
  }

  const Score& winner = entries[*best];
  const Score& previous = entries.front();
  if (!rules.has_previous) return {*best, fmt::format("best {}, {:.5g}", metric, winner.value)};
  if (rules.force_grow) return {*best, fmt::format("force_grow; best new {}, {:.5g}", metric, winner.value)};
  const double gain = merit(winner) - merit(previous);
  const std::string comparison = fmt::format("{:.5g} against {:.5g}", winner.value, previous.value);
  if (gain <= 0) return {0, fmt::format("no new ensemble had a better {}: {}", metric, comparison)};
  if (std::isfinite(gain) && gain <= rules.min_gain * std::abs(previous.value)) {
    return {0, fmt::format("the gain in {} was under search.min_gain: {}", metric, comparison)};
  }
  return {*best, fmt::format("better {} than the previous ensemble: {}", metric, comparison)};
}

}  // namespace adanet
