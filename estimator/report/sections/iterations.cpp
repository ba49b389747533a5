#include <algorithm>
#include <cmath>
#include <numeric>

#include "estimator/report/sections/sections.h"

namespace adanet::reporting {
namespace {

constexpr std::size_t most_iterations = 80;
constexpr std::size_t most_rows = 12;

/// The positions of the `most` lowest of `count` keys, lowest first and NaN last.
std::vector<std::size_t> lowest(std::size_t count, std::size_t most, const auto& key_of) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return std::isnan(key_of(i)) ? HUGE_VAL : key_of(i); });
  order.resize(std::min(count, most));
  return order;
}

Html leaderboard(const Findings& findings, std::size_t t) {
  const IterationFindings& iteration = findings.iterations[t];
  const auto& entries = iteration.leaderboard;
  const auto deciding = std::ranges::find(findings.scores, findings.deciding_metric, &Score::name);
  const double sign = deciding != findings.scores.end() && deciding->better == Direction::higher ? -1 : 1;
  auto order = lowest(entries.size(), most_rows, [&](std::size_t i) { return sign * entries[i].deciding_score; });
  if (std::ranges::count(order, iteration.winner) == 0) order.back() = iteration.winner;

  Grid grid({{"Ensemble"},
             {""},
             numeric("Members"),
             numeric(name(findings.deciding_metric) + " (decides)"),
             numeric(average_loss_metric),
             numeric(name(findings.headline_metric))});
  for (const std::size_t i : order) {
    const auto& [ensemble, members, score, standing] = entries.at(i);
    const bool won = i == iteration.winner;
    grid.add({name(ensemble),
              t > 0 && i == 0 ? "previous"
              : won           ? "winner"
                              : "",
              std::to_string(members), std::isnan(score) ? "–" : fmt::format("{:#.5g}", score), number(standing.loss),
              number(standing.headline)},
             won);
  }
  return grid.html(most_rows, entries.size(), "ensemble");
}

Html candidates_table(const Findings& findings, const std::vector<IterationFindings::Candidate>& candidates) {
  if (candidates.empty()) return {};
  Grid grid({{"Candidate"},
             {"Outcome"},
             numeric("Steps"),
             {"Stopped by"},
             numeric(average_loss_metric),
             numeric(name(findings.headline_metric))});
  for (const std::size_t i :
       lowest(candidates.size(), most_rows, [&](std::size_t j) { return candidates[j].standing.loss; })) {
    const auto& [candidate, failure, standing, steps, stop_reason, was_given_weight] = candidates[i];
    const std::string outcome = !failure.empty()   ? shortened(failure, 160)
                                : was_given_weight ? "given weight"
                                                   : "passed over";
    grid.add({name(candidate), outcome, failure.empty() ? grouped(static_cast<double>(steps)) : "–", stop_reason,
              number(standing.loss), number(standing.headline)});
  }
  return grid.html(most_rows, candidates.size(), "candidate");
}

Html describe_iteration(const Findings& findings, std::size_t t) {
  const IterationFindings& iteration = findings.iterations[t];
  const Html outcome =
      iteration.kept_previous ? "kept the ensemble" : name(iteration.leaderboard.at(iteration.winner).name) + " won";
  return folded(Html::of("<b>Iteration {}</b> · {} <span class=note>· {} · {}</span>", t, outcome, iteration.reason,
                         duration(findings.iteration_seconds.at(t))),
                leaderboard(findings, t) + candidates_table(findings, iteration.candidates), t == 0);
}

}  // namespace

Html iterations_section(const Findings& findings) {
  const std::size_t count = findings.iterations.size();
  if (count == 0) return {};
  // Of very many, those that changed the ensemble come first, and then the latest.
  auto shown = lowest(count, most_iterations, [&](std::size_t t) {
    return t == 0 ? 0 : static_cast<double>(count - t + (findings.iterations[t].kept_previous ? count : 0));
  });
  std::ranges::sort(shown);

  constexpr std::size_t most_unfolded = 15;
  Html html =
      note(Html::of("Each iteration trains candidates, mixes them into ensembles, and keeps the one with the best "
                    "{}{}. Open one to see its leaderboard.",
                    name(findings.deciding_metric),
                    findings.deciding_metric == "adanet_loss" ? ": the loss plus a penalty for complexity" : ""));
  if (!findings.searched_metric.empty() && findings.deciding_metric == "adanet_loss")
    html +=
        note(Html::of("An ensemble whose {} is clearly better is kept in its place.", name(findings.searched_metric)));
  Html later;
  for (std::size_t i = 0; i < shown.size(); ++i)
    (i < most_unfolded ? html : later) += describe_iteration(findings, shown[i]);
  if (shown.size() < count) {
    later += note("Not listed: " + how_many(count - shown.size(), "iteration") +
                  ". The run's architecture files have them all.");
  }
  return later.empty() ? html : html + folded(how_many(count - most_unfolded, "more iteration"), later);
}

}  // namespace adanet::reporting
