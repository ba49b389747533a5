#include "ensemble/complexity_regularized.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include "ensemble/fit_weights.h"

namespace adanet {
namespace {

// The member's weight in the previous ensemble, if that has the form of `like`.
const Weight* kept_weight(const MixingTask& task, const Member& member, const Weight& like) {
  const Weight* kept = task.previous.find_weight(member->name);
  return kept != nullptr && kept->form == like.form && kept->values.size() == like.values.size() ? kept : nullptr;
}

}  // namespace

void ComplexityRegularizedOptions::declare(OptionList& options) {
  options.add("name", name, "This ensembler's name, to tell several apart.");
  options.add("lambda", lambda, "The penalty on a weight for each unit of its member's complexity.").at_least(0);
  options.add("beta", beta, "The penalty on every weight.").at_least(0);
  options.add(
      "weights", weights,
      "A member's weight: one number, one for each logit, or a matrix on its last layer, which rules out folds.");
  options.add("learn", learn, "False keeps the start values: 1/N for each of N members, and 0 in a matrix.");
  options.add("fixed_weights", fixed_weights,
              "With `learn: false`, the members' weights, oldest first. Members past the list keep the start value.");
  options.add("nonnegative", nonnegative, "Allow no weight below zero. Unset: only for scalar weights.");
  options.add("use_bias", use_bias, "Learn a bias too, to which lambda and beta do not apply.");
  options.add("warm_start", warm_start, "Members that are kept start from their weights in the previous ensemble.");
  options
      .add(
          "shrinkage", shrinkage,
          "The precision of a Gaussian prior on each weight, and a tenth of that on the bias. It evens out the weights "
          "when rows are few. Above 0, sure odds are also tempered, and copied rows allowed for.")
      .at_least(0);
  options
      .add("min_share", min_share,
           "Members with less than this share of all the weight are dropped, and the rest fitted again.")
      .between(0, 1);
  options
      .add("most_bias_logits", most_bias_logits,
           "Learn no bias for more logits than this: it gets slow. Unset: no limit.")
      .at_least(1);
}

Problems ComplexityRegularizedOptions::check() const {
  if (fixed_weights.empty()) return {};
  if (weights == Weight::Form::matrix) return {"`fixed_weights` cannot fill matrix weights"};
  return learn ? Problems{"`fixed_weights` needs `learn: false`"} : Problems{};
}

std::vector<LogitRange> ComplexityRegularized::ranges(const Head& head) const {
  if (options_.weights == Weight::Form::scalar) return head.logit_ranges();
  std::vector<LogitRange> single;
  for (std::size_t logit = 0; logit < head.logits_dimension(); ++logit) single.push_back({.first = logit, .count = 1});
  return single;
}

Weight ComplexityRegularized::uniform_weight(const Head& head, const Member& member, double value) const {
  const std::size_t logits = head.logits_dimension();
  if (needs_last_layer()) {
    return Weight::matrix(std::vector<double>(member->last_layer_or_logits().columns * logits), logits);
  }
  const bool is_one_number = options_.weights == Weight::Form::scalar && head.logit_ranges().size() == 1;
  return is_one_number ? Weight(value) : Weight::vector(std::vector<double>(logits, value));
}

Mixture ComplexityRegularized::start_values(const MixingTask& task) const {
  const std::size_t logits = task.head.logits_dimension();
  const bool has_bias = options_.use_bias && std::cmp_less_equal(logits, options_.most_bias_logits.value_or(logits));
  Mixture start{.bias = std::vector<double>(has_bias ? logits : 0)};
  for (std::size_t j = 0; j < task.members.size(); ++j) {
    const bool is_listed = j < options_.fixed_weights.size();
    const double value = is_listed ? options_.fixed_weights[j] : 1 / static_cast<double>(task.members.size());
    const Weight fresh = uniform_weight(task.head, task.members[j], value);
    const Weight* kept = options_.warm_start && !is_listed ? kept_weight(task, task.members[j], fresh) : nullptr;
    start.weights.push_back(kept == nullptr ? fresh : *kept);
  }
  return start;
}

// The problem is convex, so where the solver starts changes only its speed. The previous mixture is usually close.
Mixture ComplexityRegularized::solver_start(const MixingTask& task) const {
  Mixture start = start_values(task);
  std::vector<Weight> known;
  for (const Member& member : task.members) {
    Weight& weight = known.emplace_back(uniform_weight(task.head, member, 0));
    if (const Weight* kept = kept_weight(task, member, weight)) weight = *kept;
  }
  if (!std::ranges::all_of(known, &Weight::is_zero)) {
    start.weights = std::move(known);
    if (task.previous.mixture.bias.size() == start.bias.size()) start.bias = task.previous.mixture.bias;
  }
  for (Weight& weight : start.weights) {
    for (double& value : weight.values) value = is_nonnegative() ? std::max(value, 0.0) : value;
  }
  return start;
}

Mixture ComplexityRegularized::solve(const MixingTask& task, Mixture start) const {
  MixturePenalty prices{.shrinkage = options_.shrinkage, .nonnegative = is_nonnegative()};
  for (const Member& member : task.members) prices.l1.push_back(price(member));
  return fit_weights(task, ranges(task.head), prices, std::move(start));
}

Mixture ComplexityRegularized::without_minor_members(const MixingTask& task, Mixture mixture) const {
  std::vector<double> strengths(mixture.weights.size());
  std::ranges::transform(mixture.weights, strengths.begin(),
                         [](const Weight& weight) { return std::abs(weight.strength()); });
  const double total = std::accumulate(strengths.begin(), strengths.end(), 0.0);
  const double least = std::min(options_.min_share * total, std::ranges::max(strengths));
  if (std::ranges::none_of(strengths, [&](double strength) { return strength > 0 && strength < least; }))
    return mixture;

  std::vector<Member> members;
  Mixture major{.bias = mixture.bias};
  for (std::size_t j = 0; j < strengths.size(); ++j) {
    if (strengths[j] < least) continue;
    members.push_back(task.members[j]);
    major.weights.push_back(mixture.weights[j]);
  }
  MixingTask smaller = task;
  smaller.members = members;
  major = solve(smaller, std::move(major));

  auto refitted = major.weights.begin();
  for (std::size_t j = 0; j < strengths.size(); ++j) {
    mixture.weights[j] = strengths[j] < least ? uniform_weight(task.head, task.members[j], 0) : *refitted++;
  }
  mixture.bias = std::move(major.bias);
  return mixture;
}

Mixture ComplexityRegularized::fit(const MixingTask& task) const {
  return options_.learn ? without_minor_members(task, solve(task, solver_start(task))) : start_values(task);
}

double ComplexityRegularized::penalty(const MixingTask& task, const Mixture& mixture) const {
  double total = 0;
  for (std::size_t j = 0; j < task.members.size(); ++j) {
    const Weight& weight = mixture.weights[j];
    double norm = 0;
    for (const LogitRange& range : ranges(task.head)) {
      for (std::size_t i = range.first; i < weight.values.size(); i += weight.columns)
        norm += std::abs(weight.values[i]);
    }
    total += price(task.members[j]) * norm;
  }
  return total;
}

}  // namespace adanet
