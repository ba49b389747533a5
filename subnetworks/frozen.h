#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "adanet/base/setting.h"
#include "adanet/graph/graph.h"

#pragma GCC visibility push(default)
namespace adanet {

/// One fold's trained model, cut down to what predicting needs.
struct FoldModel {
  Graph graph;
  NodeId logits = 0;
  std::optional<NodeId> last_layer;
  /// The subnetwork's other named layers.
  std::map<std::string, NodeId> layers;
};

/// A trained candidate. It predicts the mean of its folds' logits, or those of its refit if it has one.
struct FrozenSubnetwork {
  /// "t<iteration>_<builder name>".
  std::string name;
  std::string builder_name;
  std::size_t iteration = 0;
  double complexity = 0;
  Setting shared;
  std::vector<FoldModel> folds;
  /// For each of the splits' scored rows, the logits of the fold that held it out. Mixing needs nothing else.
  Matrix outputs;
  /// The same for its last layer. Empty unless an ensembler needs it and the subnetwork has one.
  Matrix last_layer_outputs;
  bool residual = false;
  /// Whether the last of `folds` is a refit on every row.
  bool has_refit = false;

  /// The models that predict new rows.
  std::span<const FoldModel> final_models() const { return std::span(folds).last(has_refit ? 1 : folds.size()); }
  /// What a matrix weight multiplies. A model that has no layers offers its logits.
  ConstView last_layer_or_logits() const { return last_layer_outputs.rows() > 0 ? last_layer_outputs : outputs; }
};

using Member = std::shared_ptr<const FrozenSubnetwork>;

/// What a member is multiplied by.
struct Weight {
  enum class Form : std::uint8_t { scalar, vector, matrix };

  Weight(double scalar = 0) : values{scalar} {}
  /// One value for each logit.
  static Weight vector(std::vector<double> values);
  /// A row of `logits` values for each unit of the member's last layer.
  static Weight matrix(std::vector<double> values, std::size_t logits);

  /// The sum of the values' magnitudes.
  double norm() const;
  bool is_zero() const { return norm() == 0; }
  /// One number to show: a scalar itself, and otherwise the norm for each logit.
  double strength() const { return form == Form::scalar ? values.front() : norm() / static_cast<double>(columns); }

  Form form = Form::scalar;
  std::vector<double> values;
  std::size_t columns = 1;
};

constexpr std::array<const char*, 3> names_of(Weight::Form /*any*/) { return {"scalar", "vector", "matrix"}; }

/// Log odds beyond `limit` count for only `slope` of themselves. That bounds what a sure mistake costs, and keeps the
/// order of a row's classes.
struct Tempering {
  static constexpr float slope = 0.1F;

  float limit = 0;
  /// Whether the odds are the likeliest class's against each other's, or each logit is the log odds of its own label.
  bool classes_compete = false;
};

/// logits = bias + Σ member j's logits, or last layer, times weights[j]
struct Mixture {
  std::vector<Weight> weights;
  /// One for each logit, or empty.
  std::vector<double> bias;
  /// Whether the model also outputs the mean of the members' last layers.
  bool mean_last_layer = false;
  /// Of that sum.
  std::optional<Tempering> tempering;
};

struct FrozenEnsemble {
  /// "t<iteration>_<candidate>_<ensembler>".
  std::string name;
  /// Oldest first. A member of weight zero stays listed, but is not saved in the model.
  std::vector<Member> members;
  Mixture mixture;

  /// Null if there is no such member.
  const Weight* find_weight(const std::string& member_name) const;
  /// The strength of a member's weight.
  std::optional<double> weight_of(const std::string& member_name) const;
};

}  // namespace adanet
#pragma GCC visibility pop
