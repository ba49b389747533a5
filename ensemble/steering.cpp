#include "ensemble/steering.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ensemble/fit_weights.h"

namespace adanet {
namespace {

/// Of the way to a corner. The search ends when steps of each size in turn have stopped gaining.
constexpr double first_step = 0.25;
constexpr double last_step = 1.0 / 64;
constexpr int most_rounds = 12;

void scale(Weight& weight, double factor) {
  for (double& value : weight.values) value *= factor;
}

Mixture between(Mixture from, const Mixture& to, double share) {
  const auto move = [share](std::vector<double>& values, const std::vector<double>& goals) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = std::lerp(values[i], goals[i], share);
  };
  for (std::size_t j = 0; j < from.weights.size(); ++j) move(from.weights[j].values, to.weights[j].values);
  move(from.bias, to.bias);
  return from;
}

/// For each member, the mixture that gives it all the weight.
std::vector<Mixture> members_alone(const Mixture& mixture) {
  Weight total = mixture.weights.front();
  scale(total, 0);
  for (const Weight& weight : mixture.weights)
    std::ranges::transform(total.values, weight.values, total.values.begin(), std::plus());
  Mixture none = mixture;
  for (Weight& weight : none.weights) scale(weight, 0);
  std::vector<Mixture> corners(mixture.weights.size(), none);
  for (std::size_t j = 0; j < corners.size(); ++j) corners[j].weights[j] = total;
  return corners;
}

void add_scales_and_shifts(const Mixture& mixture, double shift, std::vector<Mixture>& corners) {
  for (const double sign : {-1.0, 1.0}) {
    for (Weight& weight : corners.emplace_back(mixture).weights) scale(weight, 1 + sign / 2);
    for (std::size_t k = 0; k < mixture.bias.size(); ++k) corners.emplace_back(mixture).bias[k] += sign * shift;
  }
}

class Steering {
 public:
  Steering(const MixingTask& task, Mixture start, const MetricSample& sample)
      : task_(task),
        sample_(sample),
        steers_level_(steers_level(sample.objective())),
        logits_(task.labels.values.rows(), task.head.logits_dimension()),
        best_{std::move(start)} {
    best_.entry = sample_.score(logits_of(best_.mixture));
    typical_error_ = std::sqrt(task.head.mean_loss(sample_.examples(best_.entry)));
  }

  std::optional<Mixture> run() && {
    if (!move(first_step)) return std::nullopt;
    double step = first_step;
    for (int round = 1; round < most_rounds && step >= last_step && !task_.deadline.passed(); ++round) {
      if (!move(step)) step /= 4;
    }
    return steers_level_ ? std::move(best_.mixture) : calibrated(std::move(best_.mixture));
  }

 private:
  struct Point {
    Mixture mixture;
    MetricSample::Entry entry;
  };

  ConstView logits_of(const Mixture& mixture) {
    mix(task_.members, mixture, 0, logits_);
    return logits_;
  }

  Point towards(const Mixture& corner, double share) {
    Point point{between(best_.mixture, corner, share)};
    point.entry = sample_.score(logits_of(point.mixture), best_.entry.decisions);
    return point;
  }

  /// Takes the most promising direction, as far as it gains, if that is clearly better.
  bool move(double step) {
    std::vector<Mixture> corners = members_alone(best_.mixture);
    if (steers_level_) add_scales_and_shifts(best_.mixture, 2 * typical_error_, corners);
    const Mixture* direction = nullptr;
    Point leader = best_;
    for (const Mixture& corner : corners) {
      if (task_.deadline.passed()) break;
      Point point = towards(corner, step);
      if (!(point.entry.loss < leader.entry.loss)) continue;
      direction = &corner;
      leader = std::move(point);
    }
    if (direction == nullptr || !sample_.clearly_beats(leader.entry, best_.entry)) return false;
    while ((step *= 2) <= 1) {
      Point point = towards(*direction, step);
      if (!(point.entry.loss < leader.entry.loss)) break;
      leader = std::move(point);
    }
    best_ = std::move(leader);
    return true;
  }

  // The mixture, less its bias, is fitted as a single member.
  Mixture calibrated(Mixture mixture) {
    std::vector<double> bias = std::exchange(mixture.bias, {});
    const Member whole = std::make_shared<FrozenSubnetwork>(FrozenSubnetwork{.outputs = Matrix(logits_of(mixture))});
    MixingTask alone = task_;
    alone.members = {&whole, 1};
    const std::vector<LogitRange> ranges = task_.head.logit_ranges();
    const Weight one = ranges.size() == 1 ? Weight(1) : Weight::vector(std::vector<double>(logits_.columns(), 1));
    // A light prior keeps the scale finite where the classes separate.
    const Mixture fitted =
        fit_weights(alone, ranges, {.l1 = {0}, .shrinkage = 1}, {.weights = {one}, .bias = std::move(bias)});
    const std::vector<double>& factors = fitted.weights.front().values;
    for (Weight& weight : mixture.weights) {
      for (std::size_t i = 0; i < weight.values.size(); ++i) weight.values[i] *= factors[i % factors.size()];
    }
    mixture.bias = fitted.bias;
    return mixture;
  }

  const MixingTask& task_;
  const MetricSample& sample_;
  bool steers_level_;
  /// Of the mixture that was last tried.
  Matrix logits_;
  Point best_;
  /// On the scale of the logits.
  double typical_error_ = 0;
};

}  // namespace

bool steers_level(const Objective& objective) {
  const std::vector<Target>& targets = objective.schema().targets;
  return std::ranges::count(targets, Task::regression, &Target::task) == std::ssize(targets) &&
         (targets.size() == 1 || !objective.is_built_in());
}

std::optional<Mixture> steer(const MixingTask& task, Mixture mixture, const MetricSample& sample) {
  if (task.members.empty() || !sample.can_compare()) return std::nullopt;
  return Steering(task, std::move(mixture), sample).run();
}

}  // namespace adanet
