#pragma once

// The tensors that the debug hook saved of one subnetwork. docs/debugging.md describes the files.

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace adanet::debug {

/// Where a run folder keeps a store for each subnetwork.
inline constexpr const char* tensors_folder = "tensors";

enum class Mode : std::uint8_t { train, eval };
constexpr std::array<const char*, 2> names_of(Mode /*any*/) { return {"train", "eval"}; }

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

/// Reads a store, even while a search writes to it: its files appear whole or not at all.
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

 private:
  std::filesystem::path folder_;
  OnDamage on_damage_;
};

}  // namespace adanet::debug
#pragma GCC visibility pop
