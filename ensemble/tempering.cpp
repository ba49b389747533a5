#include "ensemble/tempering.h"

#include <algorithm>
#include <cmath>

namespace adanet {
namespace {

/// A row of twice the lightest's weight stands for two, but one stray weight must not make millions of the rest.
double rows_behind(const Examples& examples) {
  constexpr double most_for_each = 100;
  const auto rows = static_cast<double>(examples.rows());
  double lightest = examples.total_weight() / rows;
  for (const float weight : examples.weights) lightest = weight > 0 ? std::min<double>(lightest, weight) : lightest;
  return std::min(examples.total_weight() / lightest, most_for_each * rows);
}

double loss_under(Tempering tempering, const Head& head, Examples examples) {
  Matrix tempered(examples.logits);
  temper(tempered, tempering);
  examples.logits = tempered;
  return head.total_loss(examples, {});
}

}  // namespace

std::optional<Tempering> fit_tempering(const Head& head, const Examples& heldout) {
  // At the highest limit, rows that are all rightly sure lose a tenth of a unit of log-likelihood between them.
  constexpr double odds_for_each_row = 10;
  constexpr float lowest_limit = 3;
  const std::vector<Link> links = head.links();
  const bool compete = head.couples_logits() && head.logit_ranges().size() == 1;
  const double rows = rows_behind(heldout);
  if (links != std::vector(head.logits_dimension(), compete ? Link::log : Link::log_odds) || !(rows > 0))
    return std::nullopt;

  const auto rivals = static_cast<double>(compete ? links.size() - 1 : 1);
  Tempering best{static_cast<float>(std::log(odds_for_each_row * rows * rivals)), compete};
  // A lower limit is one more fitted number, and must gain a unit of log-likelihood.
  const double unit = heldout.total_weight() / static_cast<double>(heldout.rows());
  double lowest = loss_under(best, head, heldout) - unit;
  for (Tempering tried{best.limit - 1, compete}; tried.limit >= lowest_limit; --tried.limit) {
    const double loss = loss_under(tried, head, heldout);
    if (loss > lowest + 4 * unit) break;
    if (loss < lowest) std::tie(best, lowest) = std::pair(tried, loss);
  }
  return best;
}

void temper(View logits, Tempering tempering) {
  for (std::size_t row = 0; row < logits.rows; ++row) {
    const float lowest = (tempering.classes_compete ? std::ranges::max(logits.row(row)) : 0) - tempering.limit;
    for (float& logit : logits.row(row)) {
      const float bounded = std::clamp(logit, lowest, tempering.classes_compete ? HUGE_VALF : tempering.limit);
      logit = bounded + Tempering::slope * (logit - bounded);
    }
  }
}

}  // namespace adanet
