#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adanet/base/matrix.h"

#pragma GCC visibility push(default)
namespace adanet {

/// A model's logits for some rows, beside the truth.
struct Examples {
  ConstView logits;
  ConstView labels;
  /// Empty when every row weighs 1.
  std::span<const float> weights;
  /// Only metric functions are given these. Both are encoded as the schema says.
  ConstView features;
  ConstView predictions;
  /// For each target, the position of the class that the model decides on, which need not be the likeliest. A metric
  /// function always has these. A head's metrics have them only if the model has a decision.
  ConstView decisions;

  std::size_t rows() const { return logits.rows; }
  float weight(std::size_t row) const { return weights.empty() ? 1.0F : weights[row]; }
  double total_weight() const;
  Examples slice(std::size_t first, std::size_t count) const;
};

/// Which way a metric improves. Some, such as the labels' mean, only describe.
enum class Direction : std::uint8_t { lower, higher, neither };

struct Score {
  std::string name;
  /// NaN where the rows do not define it.
  double value = 0;
  Direction better = Direction::neither;
};

using Scores = std::vector<Score>;

/// The value, or its negative if higher is better.
inline double as_loss(const Score& score) { return score.better == Direction::higher ? -score.value : score.value; }

/// Throws an InputError that names the nearest metric if there is none of this name.
const Score& find_score(const Scores& scores, std::string_view name);

/// Every head's scores have its mean loss under this name.
inline constexpr const char* average_loss_metric = "average_loss";
inline double average_loss(const Scores& scores) { return find_score(scores, average_loss_metric).value; }

/// Accumulates one or more scores. Any split of the rows into batches or accumulators gives the same result, to
/// rounding.
class Metric {
 public:
  virtual ~Metric() = default;

  virtual void update(const Examples& batch) = 0;
  /// Takes in the rows that another accumulator of the same kind has seen.
  virtual void merge(const Metric& other) = 0;
  virtual Scores result() const = 0;
};

/// The union of several metrics. Where two give a score of the same name, the later one's stands.
class MetricSet final : public Metric {
 public:
  void add(std::unique_ptr<Metric> metric) { metrics_.push_back(std::move(metric)); }

  void update(const Examples& batch) override;
  void merge(const Metric& other) override;
  Scores result() const override;

 private:
  std::vector<std::unique_ptr<Metric>> metrics_;
};

}  // namespace adanet
#pragma GCC visibility pop
