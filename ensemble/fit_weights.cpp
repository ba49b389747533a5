#include "ensemble/fit_weights.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include "adanet/base/columns.h"
#include "ensemble/mixture_solver.h"

namespace adanet {
namespace {

constexpr int steps_to_converge = 60;
constexpr int steps_in_a_turn = 2;
constexpr int most_turns = 100;
/// A round of turns that lowers the objective by less than this share of it is the last.
constexpr double tolerance = 2e-6;

class WeightFit {
 public:
  WeightFit(const MixingTask& task, const std::vector<LogitRange>& ranges, const MixturePenalty& penalty, Mixture start)
      : task_(task), ranges_(ranges), penalty_(penalty), mixture_(std::move(start)) {
    if (ranges.size() > 1) {
      logits_ = Matrix(task.labels.values.rows(), task.head.logits_dimension());
      mix(task.members, mixture_, 0, logits_);
    }
    for (const LogitRange& range : ranges) add_block(range);
    if (penalty.shrinkage == 0) return;
    const MixingLoss loss(task, blocks_.front());
    if (loss.effective_rows() == 0) return;
    const double mean_loss = loss.slope(read(ranges.front())).loss;
    ridge_ = penalty.shrinkage * task.head.dispersion(mean_loss) / loss.effective_rows();
  }

  Mixture run() && {
    const bool tied = task_.head.couples_logits() && ranges_.size() > task_.head.logit_ranges().size();
    for (int turn = 0; turn < (tied ? most_turns : 1); ++turn) {
      double fall = 0;
      double objective = 0;
      for (std::size_t i = 0; i < ranges_.size(); ++i) {
        const Solution solution = solve(i, tied ? steps_in_a_turn : steps_to_converge);
        fall += solution.fall;
        objective = solution.objective;
      }
      if (fall <= tolerance * std::abs(objective) || task_.deadline.passed()) break;
    }
    return std::move(mixture_);
  }

 private:
  ConstView columns_of(ConstView source, std::size_t first, std::size_t count) {
    if (count == source.columns) return source;
    Matrix& copy = copies_.emplace_back(source.rows, count);
    read_columns(source, first, copy);
    return copy;
  }

  void add_block(const LogitRange& range) {
    MixingBlock block{.first_logit = range.first, .logits = range.count, .surroundings = logits_};
    const bool on_last_layers = mixture_.weights.front().form == Weight::Form::matrix;
    if (on_last_layers && !blocks_.empty()) block.terms = blocks_.front().terms;
    for (const Member& member : task_.members) {
      if (!on_last_layers) block.terms.push_back(columns_of(member->outputs, range.first, range.count));
      if (!on_last_layers || !blocks_.empty()) continue;
      const ConstView layer = member->last_layer_or_logits();
      for (std::size_t unit = 0; unit < layer.columns; ++unit) block.terms.push_back(columns_of(layer, unit, 1));
    }
    blocks_.push_back(std::move(block));
  }

  // In each weight, the values that belong to a range are its columns. There is a term for each row.
  Coefficients read(const LogitRange& range) const {
    Coefficients coefficients;
    for (const Weight& weight : mixture_.weights) {
      for (std::size_t i = range.first; i < weight.values.size(); i += weight.columns) {
        coefficients.weights.push_back(weight.values[i]);
      }
    }
    if (mixture_.bias.empty()) return coefficients;
    const std::span<const double> bias = std::span(mixture_.bias).subspan(range.first, range.count);
    coefficients.bias.assign(bias.begin(), bias.end());
    return coefficients;
  }

  void write(const LogitRange& range, const Coefficients& coefficients) {
    auto next = coefficients.weights.begin();
    for (Weight& weight : mixture_.weights) {
      for (std::size_t i = range.first; i < weight.values.size(); i += weight.columns) {
        std::fill_n(&weight.values[i], std::min(range.count, weight.columns), *next++);
      }
    }
    if (!mixture_.bias.empty()) std::ranges::copy(coefficients.bias, &mixture_.bias[range.first]);
  }

  Solution solve(std::size_t index, int most_steps) {
    const LogitRange& range = ranges_[index];
    WeightPenalty penalty{.ridge = ridge_, .bias_ridge = ridge_ / 10, .nonnegative = penalty_.nonnegative};
    for (std::size_t j = 0; j < mixture_.weights.size(); ++j) {
      const Weight& weight = mixture_.weights[j];
      penalty.l1.insert(penalty.l1.end(), weight.values.size() / weight.columns, penalty_.l1[j]);
    }
    Solution solution =
        solve_block(MixingLoss(task_, blocks_[index]), penalty, read(range), most_steps, task_.deadline);
    write(range, solution.coefficients);
    if (ranges_.size() > 1) {
      Matrix mixed(logits_.rows(), range.count);
      mix(blocks_[index], solution.coefficients, 0, mixed);
      write_columns(mixed, logits_, range.first);
    }
    return solution;
  }

  const MixingTask& task_;
  const std::vector<LogitRange>& ranges_;
  const MixturePenalty& penalty_;
  Mixture mixture_;
  Matrix logits_;
  std::deque<Matrix> copies_;
  std::vector<MixingBlock> blocks_;
  double ridge_ = 0;
};

}  // namespace

Mixture fit_weights(const MixingTask& task, const std::vector<LogitRange>& ranges, const MixturePenalty& penalty,
                    Mixture start) {
  return WeightFit(task, ranges, penalty, std::move(start)).run();
}

}  // namespace adanet
