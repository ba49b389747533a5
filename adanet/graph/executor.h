#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "adanet/graph/graph.h"
#include "adanet/graph/op.h"

namespace adanet {

/// Runs part of a graph on buffers allocated once. It reads parameters where they are, so it sees their updates.
/// One thread uses an executor at a time; any number of executors can share a graph, which must outlive them.
class Executor {
 public:
  /// For predicting `outputs` on up to `capacity` rows at a time. Buffers are reused as soon as they are free.
  static Executor for_prediction(const Graph& graph, std::span<const NodeId> outputs, std::size_t capacity);
  /// For the gradients of a scalar `loss`. The `given` nodes are not computed, but bound like inputs.
  static Executor for_training(const Graph& graph, NodeId loss, std::size_t capacity,
                               std::span<const NodeId> given = {});

  // Steps point into the buffers, so a copy would share them.
  Executor(Executor&&) = default;
  Executor& operator=(Executor&&) = default;
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  ~Executor() = default;

  /// The input of this name, if the outputs depend on it.
  std::optional<NodeId> find_input(std::string_view name) const;
  /// The values are read in place by later passes.
  void bind(NodeId input, ConstView values);

  void forward(std::size_t rows, TrainingStep* training = nullptr);
  /// Reverse-mode differentiation of the last forward pass, which was given a training step. `seed` is the
  /// gradient at the loss.
  void backward(float seed = 1);

  /// An output's values. When training, any node's.
  ConstView value(NodeId id) const { return slots_[id].value; }
  /// A trained parameter's. Other nodes' gradients share buffers, and do not outlast the pass.
  View gradient(NodeId id) const { return slots_[id].gradient; }
  /// The trainable parameters that the loss depends on, in the graph's order.
  const std::vector<NodeId>& trained_parameters() const { return trained_; }

 private:
  struct Slot {
    ConstView value;
    View gradient;
    bool batched = false;
  };

  struct Step {
    // A pointer to the node would dangle once a hook or a scorer added to the graph.
    const Op* op = nullptr;
    /// It has no buffers of its own, and lends its input's values and its own gradient.
    bool is_view = false;
    std::vector<ConstView> inputs;
    View output;
    View scratch;
    Floats workspace;
    std::vector<Shape> shapes;
    NodeId id = 0;
    std::vector<NodeId> sources;
    std::vector<View> input_gradients;
    /// Inputs whose gradient another consumer has already written. Ours goes to a spare buffer and is then added.
    std::vector<std::size_t> accumulated;
  };

  Executor(const Graph& graph, std::span<const NodeId> outputs, std::size_t capacity, std::span<const NodeId> given);

  View layout(NodeId id) const;
  View allocate(View layout);
  /// Buffers that are free again, by size.
  using Idle = std::multimap<std::size_t, float*>;
  View take(View layout, Idle& idle);
  void plan_input_gradients(Step& step, const std::vector<bool>& learns, Idle& idle);
  void plan_shared_buffers(std::span<const NodeId> outputs);
  void plan_gradients(NodeId loss, std::span<const NodeId> given);
  void set_rows(std::size_t rows);
  void link_inputs();

  const Graph* graph_;
  std::size_t capacity_;
  std::size_t rows_;
  /// Whether the steps' views of their inputs are up to date.
  bool is_linked_ = false;
  bool rounds_products_ = false;
  std::vector<Slot> slots_;
  std::vector<NodeId> inputs_;
  std::vector<NodeId> trained_;
  std::vector<Step> steps_;
  std::vector<Floats> buffers_;
  NodeId loss_ = 0;
};

}  // namespace adanet
