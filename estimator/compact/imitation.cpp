#include "estimator/compact/imitation.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "adanet/kernels/arithmetic.h"

namespace adanet::compaction {
namespace {

/// One row's logits for one target, and where their derivatives go. `base` and each of those may be null.
struct Attempt {
  std::size_t count = 0;
  const float* own = nullptr;
  const float* base = nullptr;
  const float* teacher = nullptr;
  float* gradient = nullptr;
  float* hessian = nullptr;

  float student(std::size_t i) const { return base == nullptr ? own[i] : own[i] + base[i]; }
  void set_derivatives(std::size_t i, float first, float second) const {
    if (gradient != nullptr) gradient[i] = first;
    if (hessian != nullptr) hessian[i] = second;
  }
};

double half_squares(const Attempt& attempt) {
  double loss = 0;
  for (std::size_t i = 0; i < attempt.count; ++i) {
    const float difference = attempt.student(i) - attempt.teacher[i];
    attempt.set_derivatives(i, difference, 1);
    loss += double{difference} * difference / 2;
  }
  return loss;
}

// Both divergences are times the square of the temperature, which keeps their slopes the size that they are at 1.

double binary_divergence(const Attempt& attempt, float temperature) {
  const auto softplus = [](float x) { return std::max(x, 0.F) + std::log1p(std::exp(-std::abs(x))); };
  const float ours = attempt.student(0) / temperature;
  const float theirs = attempt.teacher[0] / temperature;
  const float our_chance = 1 / (1 + std::exp(-ours));
  const float their_chance = 1 / (1 + std::exp(-theirs));
  attempt.set_derivatives(0, temperature * (our_chance - their_chance), our_chance * (1 - our_chance));
  return temperature * temperature * (softplus(ours) - softplus(theirs) - their_chance * (ours - theirs));
}

template <class Logit>
float log_sum_of_exponentials(std::size_t count, const Logit& logit) {
  float top = logit(0);
  for (std::size_t i = 1; i < count; ++i) top = std::max(top, logit(i));
  float sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += std::exp(logit(i) - top);
  return top + std::log(sum);
}

double multiclass_divergence(const Attempt& attempt, float temperature) {
  const auto ours = [&](std::size_t i) { return attempt.student(i) / temperature; };
  const auto theirs = [&](std::size_t i) { return attempt.teacher[i] / temperature; };
  const float our_scale = log_sum_of_exponentials(attempt.count, ours);
  const float their_scale = log_sum_of_exponentials(attempt.count, theirs);
  double loss = 0;
  for (std::size_t i = 0; i < attempt.count; ++i) {
    const float our_chance = std::exp(ours(i) - our_scale);
    const float their_chance = std::exp(theirs(i) - their_scale);
    attempt.set_derivatives(i, temperature * (our_chance - their_chance), our_chance * (1 - our_chance));
    loss += their_chance * (theirs(i) - their_scale - (ours(i) - our_scale));
  }
  return temperature * temperature * loss;
}

bool is_built_in(const Setting& head) {
  constexpr std::array<std::string_view, 5> plain{"auto", "regression", "binary", "multiclass", "multilabel"};
  const std::string type = head.is_null() ? "auto" : head["type"].to_string();
  if (type != "multi") return std::ranges::count(plain, type) > 0;
  return std::ranges::all_of(head["heads"].entries(), [](const auto& named) { return is_built_in(named.second); });
}

}  // namespace

bool has_built_in_head(const Schema& schema) { return is_built_in(schema.head); }

Imitation::Imitation(const Schema& schema, std::size_t logits, float temperature) : temperature_(temperature) {
  std::size_t first = 0;
  for (const Target& target : schema.targets) {
    parts_.push_back({target.task, {first, target.task == Task::multiclass ? target.classes.size() : 1}});
    first = parts_.back().logits.end();
  }
  if (first != logits || !has_built_in_head(schema)) parts_ = {{Task::regression, {0, logits}}};
}

bool Imitation::is_quadratic() const {
  return std::ranges::count(parts_, Task::regression, &Part::task) == std::ssize(parts_);
}

double Imitation::total_loss(const Examples& examples, const Derivatives& derivatives) const {
  const std::size_t logits = logits_dimension();
  double total = 0;
  for (std::size_t row = 0; row < examples.rows(); ++row) {
    for (const Part& part : parts_) {
      const auto in = [&](auto view, std::size_t skipped = 0) {
        return view.columns > skipped && !view.empty() ? &view(row, skipped + part.logits.first) : nullptr;
      };
      const Attempt attempt{.count = part.logits.count,
                            .own = in(examples.logits),
                            .base = in(examples.labels, logits),
                            .teacher = in(examples.labels),
                            .gradient = in(derivatives.gradient),
                            .hessian = in(derivatives.hessian)};
      switch (part.task) {
        case Task::regression: total += half_squares(attempt); break;
        case Task::binary: total += binary_divergence(attempt, temperature_); break;
        case Task::multiclass: total += multiclass_divergence(attempt, temperature_); break;
      }
    }
  }
  return total;
}

// By Newton's method on the first rows, which are as good a sample as any.
std::vector<float> Imitation::constant_logits(ConstView labels, std::span<const float> /*weights*/) const {
  constexpr std::size_t most_labels = 1U << 14U;
  constexpr int steps = 16;
  // Classes compete, so whole steps for all of them at once could go twice too far.
  constexpr float damping = 0.5F;
  constexpr float longest_step = 4;
  const ConstView sample = labels.slice(0, std::min(labels.rows, most_labels / labels.columns + 1));
  std::vector<float> logits(logits_dimension());
  Matrix gradient(sample.rows, logits.size());
  Matrix hessian(sample.rows, logits.size());
  std::vector<float> slopes(logits.size());
  std::vector<float> curvatures(logits.size());
  for (int step = 0; step < steps; ++step) {
    total_loss({repeat_row(logits, sample.rows), sample}, {.gradient = gradient, .hessian = hessian});
    kernels::sum_rows(gradient, slopes);
    kernels::sum_rows(hessian, curvatures);
    for (std::size_t i = 0; i < logits.size(); ++i) {
      if (curvatures[i] > 0) logits[i] -= damping * std::clamp(slopes[i] / curvatures[i], -longest_step, longest_step);
    }
  }
  return logits;
}

}  // namespace adanet::compaction
