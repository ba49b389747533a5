#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adanet/serving/adanet.h"

#pragma GCC visibility push(default)
namespace adanet::serving {

using Cell = adanet_cell;

struct InputColumn {
  std::string name;
  adanet_kind kind = ADANET_NUMBER;
};

struct Output {
  /// As in the output of `adanet predict`.
  std::string name;
  /// The class whose probability this is.
  std::optional<std::string> label;
};

/// A saved model, ready to predict. Any number of threads may use it at once, and copies share it.
class Model {
 public:
  // These throw a std::runtime_error that names the cause. `path` is a model file or a run folder.
  static Model load(const std::filesystem::path& path);
  static Model parse(std::string_view bytes);

  const std::vector<InputColumn>& columns() const;
  /// Each target's value, or the probability of each of its classes, then any extra outputs.
  const std::vector<Output>& outputs() const;

  /// Reads a cell for each column and writes a number for each output, row after row, on the calling thread. Given
  /// numbers and known categories, it allocates only when more threads are in it than ever before. Throws a
  /// std::runtime_error for an unusable cell.
  void predict(std::span<const Cell> cells, std::span<double> results) const;

  std::size_t target_count() const;
  /// The class that one row's results stand for, by the model's decision. It need not be the likeliest.
  /// Null for a target that is a number.
  const std::string* predicted_class(std::span<const double> row_results, std::size_t target = 0) const;

 private:
  class Engine;
  explicit Model(std::shared_ptr<Engine> engine) : engine_(std::move(engine)) {}

  std::shared_ptr<Engine> engine_;
};

}  // namespace adanet::serving
#pragma GCC visibility pop
