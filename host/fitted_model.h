#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "adanet/model/outputs.h"
#include "host/answers.h"
#include "host/frame.h"

#pragma GCC visibility push(default)
namespace adanet::host {

/// Rows of floats or doubles, with steps counted in values.
template <class Number>
struct NumberRows {
  const Number* first = nullptr;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::ptrdiff_t row_stride = 0;
  std::ptrdiff_t column_stride = 1;
};

/// A model that is ready to predict. Any number of threads may use it at once.
class FittedModel {
 public:
  /// `inputs`, less any targets, name the columns of a table that has no names. Unset: the training table's if that had
  /// none either, and otherwise those that the model reads.
  FittedModel(Model model, std::optional<std::vector<std::string>> inputs);

  const Model& model() const;
  const std::vector<std::string>& inputs() const;
  /// Whether the training table had no names.
  bool is_positional() const;
  /// As `describe_targets` has them.
  Setting targets() const;
  /// Of the ensemble and its members.
  Setting leaderboard() const;

  struct Prediction {
    Grid answers;
    std::vector<std::string> warnings;
  };
  /// `between_batches` may throw to stop it. Unset `threads`: the cores that this process may use.
  Prediction predict(const Frame& frame, Answer answer, std::optional<std::size_t> threads,
                     const std::function<void()>& between_batches) const;

  /// The same with a lower and an upper bound for each numeric target, which hold this share of the labels.
  Prediction predict_interval(const Frame& frame, double level, std::optional<std::size_t> threads,
                              const std::function<void()>& between_batches) const;

  /// As `predict`, for a few rows of all the inputs, at the cost of the C API. Nothing if they are many, or if
  /// `predict` might have something to say of them.
  template <class Number>
  std::optional<Grid> predict_quickly(NumberRows<Number> rows, Answer answer) const;

  struct Compacting {
    double seconds = 0;
    /// For one row.
    std::optional<double> max_microseconds;
    std::uint64_t seed = 0;
    std::optional<std::size_t> threads;
  };
  /// A small model that it has taught on the frame's rows, and warnings about those. `now_and_then` may throw to stop
  /// it.
  std::pair<FittedModel, std::vector<std::string>> compact(const Frame& frame, const Compacting& order,
                                                           const std::function<void()>& now_and_then) const;
  /// Its `bytes` as a file, and its estimated `one_row_microseconds` and `predict_microseconds`.
  Setting costs() const;

  // `labels` is kept in a model file's description, unless it is null.
  void save(const std::filesystem::path& path, const Setting& labels) const;
  void export_to(const std::filesystem::path& path, const OutputChoice& choice, const Setting& labels) const;

 private:
  struct Engine;
  std::shared_ptr<Engine> engine_;
};

}  // namespace adanet::host
#pragma GCC visibility pop
