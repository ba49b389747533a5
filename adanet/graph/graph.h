#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "adanet/base/error.h"
#include "adanet/base/matrix.h"
#include "adanet/base/random.h"
#include "adanet/graph/shape.h"

#pragma GCC visibility push(default)
namespace adanet {

class Graph;
/// The library's own. The functions of ops.h and image_ops.h add ops to a graph.
class Op;
using NodeId = std::size_t;

/// A handle on a node's output. It is valid while its graph stays where it is.
class Value {
 public:
  Value() = default;
  Value(Graph& graph, NodeId id) : graph_(&graph), id_(id) {}

  explicit operator bool() const { return graph_ != nullptr; }
  Graph& graph() const;
  NodeId id() const { return id_; }
  Shape shape() const;
  std::size_t width() const { return shape().size(); }
  /// The size of its last axis, or 1 if it has none but the batch.
  std::size_t last_dimension() const;

 private:
  Graph* graph_ = nullptr;
  NodeId id_ = 0;
};

/// How optimizers treat a parameter.
struct Learning {
  bool trainable = true;
  /// Multiplies the learning rate.
  float rate_factor = 1;
  /// Whether weight decay applies.
  bool decays = true;
  /// Above 0, this is a running statistic. Its gradient is its distance from what the batch shows, and each step closes
  /// this share of that distance, whatever the optimizer.
  float tracking_rate = 0;
};

/// An input, a parameter, or an op applied to earlier nodes.
struct Node {
  enum class Kind : std::uint8_t { input, parameter, op };

  Kind kind = Kind::input;
  /// A unique path, such as "t0_dnn/fold_0/hidden_1/weights".
  std::string name;
  Shape shape;
  std::shared_ptr<const Op> op;
  std::vector<NodeId> inputs;
};

struct Parameter {
  /// Shared with the graphs that have imported it.
  std::shared_ptr<Floats> values;
  Learning learning;
  Shape shape;
};

/// By path.
using Parameters = std::map<std::string, Parameter>;

/// Named outputs of a graph that are used together.
struct Network {
  std::string name;
  std::vector<std::pair<std::string, NodeId>> outputs;
  /// The order in which a caller gives the inputs. A model's networks, whose inputs go by name, leave it empty.
  std::vector<NodeId> inputs;

  NodeId output(std::string_view output_name) const;
};

/// Nodes in an order in which they can run, the parameters they read, and named networks over them.
class Graph {
 public:
  Graph() = default;
  /// `scope` goes before the names of this graph's own parameters and ops. `random` seeds initial values.
  explicit Graph(std::string scope, Random random = Random()) : scope_(std::move(scope)), random_(random) {}

  /// The input of this name, added on first use. Inputs have no scope, so merged graphs share them.
  Value input(const std::string& name, const Shape& shape);
  /// A second use of a path is an error.
  Value parameter(const std::string& path, const Shape& shape, Floats values, Learning learning = {});
  /// Throws the GraphError that `parameter` would for a shape this large, so that its values need not be made first.
  void check_room(const std::string& path, const Shape& shape, Learning learning = {}) const;
  /// A parameter whose values are held elsewhere too. Only the same values may use its path again.
  Value share(const std::string& path, const Parameter& parameter);
  /// Checks the shapes. Without a name, the node is named after its op.
  Value apply(std::shared_ptr<const Op> op, const std::vector<Value>& inputs, const std::string& name = "");

  /// Copies what `output` of another graph needs in order to predict, with its parameters frozen. Nodes that an
  /// earlier import brought are shared, going by their names.
  Value import(const Graph& source, NodeId output);

  void add_network(const Network& network);
  /// Adds inputs and outputs to the end of the network of that name, which is made if there is none.
  void extend_network(const Network& more);
  const Network& network(std::string_view name) const;
  const std::vector<Network>& networks() const { return networks_; }

  const std::vector<Node>& nodes() const { return nodes_; }
  const Node& node(NodeId id) const { return nodes_.at(id); }
  std::vector<Shape> input_shapes(NodeId id) const;
  const Parameter& parameter(NodeId id) const { return parameters_.at(node(id).name); }
  const Parameters& parameters() const { return parameters_; }
  /// The node at `path` within this graph's scope, or an unset value.
  Value find(const std::string& path);

  /// The nodes that these outputs depend on, themselves included, in running order. The search stops at the
  /// `given` nodes.
  std::vector<NodeId> needed_for(std::span<const NodeId> outputs, std::span<const NodeId> given = {}) const;

  /// The stream from which the parameter at `path` takes its initial values.
  Random random_for(const std::string& path) const { return random_.fork(path); }

 private:
  friend class Module;

  Value add(Node node);

  std::string scope_;
  Random random_;
  std::vector<Node> nodes_;
  std::map<std::string, NodeId> ids_;
  Parameters parameters_;
  std::size_t trainable_numbers_ = 0;
  std::vector<Network> networks_;
  /// Of the modules that were called in this graph, and of those that they called.
  std::set<std::shared_ptr<Parameters>> module_stores_;
};

}  // namespace adanet
#pragma GCC visibility pop
