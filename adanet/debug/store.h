#pragma once

// A subnetwork's saved tensors: `events/<step, 12 digits>/fold_<k>.tfevents` and `collections.json`.

#include <filesystem>
#include <map>
#include <optional>
#include <set>

#include "adanet/debug/tensor.h"

namespace adanet::debug {

/// Where a run folder keeps a store for each subnetwork.
inline constexpr const char* tensors_folder = "tensors";

struct SavedTensor {
  /// A reduction's is "<tensor>/<reduction>".
  std::string name;
  std::int64_t step = 0;
  std::size_t fold = 0;
  Mode mode = Mode::train;
  /// In training, the step. Otherwise, how many evaluations came before.
  std::int64_t mode_step = 0;
  std::vector<std::size_t> dimensions;
  std::vector<float> values;
};

struct SavedCollection {
  std::vector<std::string> patterns;
  /// The tensors that it has matched.
  std::set<std::string> names;
};
using SavedCollections = std::map<std::string, SavedCollection>;

/// Files appear whole or not at all, so a store can be read while a search writes to it.
class TensorStore {
 public:
  /// Told of a damaged file, which is then skipped. Without one, reading such a file throws an InputError.
  using OnDamage = std::function<void(const std::string& message)>;

  explicit TensorStore(std::filesystem::path folder, OnDamage on_damage = {})
      : folder_(std::move(folder)), on_damage_(std::move(on_damage)) {}

  /// The stores in a run's `tensors` folder, by subnetwork.
  static std::map<std::string, TensorStore> all_in(const std::filesystem::path& folder, const OnDamage& on_damage = {});

  /// Rising.
  std::vector<std::int64_t> steps() const;
  /// What all folds saved at a step.
  std::vector<SavedTensor> read(std::int64_t step) const;
  /// Every saved value of one tensor, by step and then by fold.
  std::vector<SavedTensor> read(const std::string& name) const;
  /// The name of everything saved.
  std::set<std::string> names() const;
  SavedCollections collections() const;

  /// Adds tensors that share a step and a fold.
  void add(std::vector<SavedTensor> tensors) const;
  /// Removes what a fold saved from `first_step` on.
  void forget(std::size_t fold, std::int64_t first_step) const;
  /// Keeps the names that are listed already. One thread may call it at a time.
  void add(SavedCollections more) const;

 private:
  std::filesystem::path step_folder(std::int64_t step) const;

  std::filesystem::path folder_;
  OnDamage on_damage_;
};

}  // namespace adanet::debug
