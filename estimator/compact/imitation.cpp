#include "estimator/compact/imitation.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "adanet/kernels/arithmetic.h"
#include "adanet/kernels/cross_entropy.h"

namespace adanet::compaction {
namespace {

/// A batch's logits for one target, and where their derivatives go.
struct Attempt {
  const Examples& examples;
  const Derivatives& derivatives;
  ColumnRange logits;

  std::size_t rows() const { return examples.rows(); }
  float teacher(std::size_t row, std::size_t i) const { return examples.labels(row, logits.first + i); }
  float student(std::size_t row, std::size_t i) const {
    const std::size_t all = examples.logits.columns;
    const float base = examples.labels.columns > all ? examples.labels(row, all + logits.first + i) : 0;
    return base + examples.logits(row, logits.first + i);
  }
  void set_derivatives(std::size_t row, std::size_t i, float first, float second) const {
    if (!derivatives.gradient.empty()) derivatives.gradient(row, logits.first + i) = first;
    if (!derivatives.hessian.empty()) derivatives.hessian(row, logits.first + i) = second;
  }
};

double half_squares(const Attempt& attempt) {
  double loss = 0;
  for (std::size_t row = 0; row < attempt.rows(); ++row) {
    for (std::size_t i = 0; i < attempt.logits.count; ++i) {
      const float difference = attempt.student(row, i) - attempt.teacher(row, i);
      attempt.set_derivatives(row, i, difference, 1);
      loss += double{difference} * difference / 2;
    }
  }
  return loss;
}

// Both divergences are times the square of the temperature, which keeps their slopes the size that they are at 1.

double binary_divergence(const Attempt& attempt, float temperature) {
  const auto softplus = [](float x) { return std::max(x, 0.F) + std::log1p(std::exp(-std::abs(x))); };
  double loss = 0;
  for (std::size_t row = 0; row < attempt.rows(); ++row) {
    const float ours = attempt.student(row, 0) / temperature;
    const float theirs = attempt.teacher(row, 0) / temperature;
    const float our_chance = 1 / (1 + std::exp(-ours));
    const float their_chance = 1 / (1 + std::exp(-theirs));
    attempt.set_derivatives(row, 0, temperature * (our_chance - their_chance), our_chance * (1 - our_chance));
    loss += softplus(ours) - softplus(theirs) - their_chance * (ours - theirs);
  }
  return temperature * temperature * loss;
}

/// Some logits for classes, over the temperature.
struct Softened {
  template <class Logit>
  Softened(const Attempt& attempt, float temperature, const Logit& logit)
      : logits(attempt.rows(), attempt.logits.count), chances(logits.rows(), logits.columns()) {
    for (std::size_t row = 0; row < logits.rows(); ++row) {
      for (std::size_t i = 0; i < logits.columns(); ++i) logits(row, i) = logit(row, i) * (1 / temperature);
    }
    kernels::softmax(logits, chances);
  }

  /// A logit less this is the logarithm of its chance.
  float normaliser(std::size_t row) const {
    return std::ranges::max(logits.row(row)) - std::log(std::ranges::max(chances.row(row)));
  }

  Matrix logits;
  Matrix chances;
};

double multiclass_divergence(const Attempt& attempt, float temperature) {
  const Softened ours(attempt, temperature, [&](std::size_t row, std::size_t i) { return attempt.student(row, i); });
  const Softened theirs(attempt, temperature, [&](std::size_t row, std::size_t i) { return attempt.teacher(row, i); });
  double loss = 0;
  for (std::size_t row = 0; row < attempt.rows(); ++row) {
    const float shift = ours.normaliser(row) - theirs.normaliser(row);
    for (std::size_t i = 0; i < attempt.logits.count; ++i) {
      const float our_chance = ours.chances(row, i);
      const float their_chance = theirs.chances(row, i);
      attempt.set_derivatives(row, i, temperature * (our_chance - their_chance), our_chance * (1 - our_chance));
      loss += their_chance * (theirs.logits(row, i) - ours.logits(row, i) + shift);
    }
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
  double total = 0;
  for (const Part& part : parts_) {
    const Attempt attempt{examples, derivatives, part.logits};
    switch (part.task) {
      case Task::regression: total += half_squares(attempt); break;
      case Task::binary: total += binary_divergence(attempt, temperature_); break;
      case Task::multiclass: total += multiclass_divergence(attempt, temperature_); break;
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
