#pragma once

#include "subnetworks/builder.h"
#include "subnetworks/derived/formulas.h"
#include "subnetworks/frozen.h"

namespace adanet::compaction {

/// The numeric columns that have more than two values, with the places at which a student learns what each means.
/// A table with hundreds of them gets none, since they would multiply the cost of its first layer.
struct Knots {
  Knots() = default;
  Knots(const Schema& schema, ConstView rows);

  std::vector<std::int32_t> columns;
  std::vector<std::vector<float>> places;
};

/// Formulas that a student may read beside the features, with the knots of their results.
struct StudentFormulas {
  /// There is at least one formula.
  StudentFormulas(derived::Formulas chosen, ConstView rows);

  Value compute(Value features) const { return formulas.compute(features, formulas.formulas.size()); }

  derived::Formulas formulas;
  Knots knots;
};

/// A small dense network. Its numbers also go through `interpolated_embedding`, which can follow the steps and spikes
/// of a teacher's trees.
class StudentNetwork final : public Builder {
 public:
  struct Size {
    std::vector<int> hidden;
    /// Learned values for each numeric column with knots, and for each category that has more levels than that.
    int for_a_number = 0;
    int for_a_category = 0;
    /// May be null.
    std::shared_ptr<const StudentFormulas> formulas;
  };

  struct Training {
    std::int64_t steps = 1;
    /// Each takes `shard_rows` of a step.
    std::size_t shards = 1;
    std::size_t shard_rows = 256;
  };

  /// The knots must outlive it.
  StudentNetwork(Size size, const Knots& knots, Training training)
      : size_(std::move(size)), knots_(knots), training_(training) {}

  std::string name() const override { return "network"; }
  Subnetwork build(BuildContext& context) const override;
  TrainOpSpec train_op(TrainContext& context) const override;
  Setting hparams() const override;

 private:
  Value inputs(const BuildContext& context) const;

  Size size_;
  const Knots& knots_;
  Training training_;
};

/// A `StudentNetwork` learns a scale for each input, which speeds its training. This moves those into the first layer.
FoldModel without_input_scale(const FoldModel& network);

/// Rounds each parameter to 11 bits of its largest value. A file then stores a weight in about a byte, and a row alone
/// reads it in two.
void round_parameters(const Graph& graph);

}  // namespace adanet::compaction
