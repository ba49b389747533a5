#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "adanet/base/error.h"
#include "adanet/base/matrix.h"
#include "adanet/base/random.h"
#include "adanet/graph/shape.h"
#include "adanet/graph/work.h"

namespace adanet {

/// An op's fixed settings, as the model file stores them. A string may hold any bytes.
class Attributes {
 public:
  using Value = std::variant<std::int64_t, double, std::string, std::vector<std::int32_t>, std::vector<float>>;

  Attributes() = default;
  Attributes(std::initializer_list<std::pair<const std::string, Value>> values) : values_(values) {}

  template <class T>
  const T& get(const std::string& name) const {
    const auto found = values_.find(name);
    const T* value = found == values_.end() ? nullptr : std::get_if<T>(&found->second);
    if (value == nullptr) throw GraphError("the attribute '" + name + "' is missing or of the wrong type");
    return *value;
  }

  void set(const std::string& name, Value value) { values_.insert_or_assign(name, std::move(value)); }
  const std::map<std::string, Value>& all() const { return values_; }

 private:
  std::map<std::string, Value> values_;
};

/// What a training step tells the ops that behave differently in one.
struct TrainingStep {
  Random random;
  /// From 0 at the start of training to 1 at its end.
  double progress = 0;
  /// Whether dense layers may round their factors to bfloat16.
  bool rounds_products = false;
};

// In both passes a batched value is seen as batch × size, a parameter of several dimensions as its first dimension ×
// the rest, and any other value as one row.

struct Forward {
  std::span<const ConstView> inputs;
  View output;
  /// What the op asked for with `scratch_width`. It reaches the backward pass unchanged.
  View scratch;
  /// Null when predicting, and for an op of a frozen network.
  TrainingStep* training = nullptr;
  /// Like `scratch`, for `workspace_size`.
  std::span<float> workspace;
  /// Of the inputs.
  std::span<const Shape> shapes;
};

struct Backward {
  std::span<const ConstView> inputs;
  ConstView output;
  View scratch;
  ConstView output_gradient;
  /// To be overwritten, not added to. A gradient that nothing needs is empty.
  std::span<const View> input_gradients;
  std::span<float> workspace;
  std::span<const Shape> shapes;
  /// The gradient at the loss: the share of the step's rows that this pass sees.
  float share = 1;
  /// As in the forward pass's training step.
  bool rounds_products = false;
};

class OnnxWriter;

/// An input of an op that is being exported: the name of its ONNX tensor, which has the value's own shape.
struct Operand {
  std::string tensor;
  Shape shape;
};

/// One operation: its shape rule, forward pass, backward pass, cost and ONNX lowering. Ops are immutable and shared
/// between threads.
class Op {
 public:
  virtual ~Op() = default;

  virtual std::string_view type() const = 0;
  virtual Attributes attributes() const { return {}; }

  /// Throws a GraphError unless the passes are safe on inputs of these shapes. Model files are checked by this too.
  virtual Shape output_shape(std::span<const Shape> inputs) const = 0;
  virtual void forward(const Forward& pass) const = 0;

  /// Whether a gradient flows back to the input at this position.
  virtual bool differentiable(std::size_t /*input*/) const { return false; }
  virtual void backward(const Backward& /*pass*/) const {}

  /// Floats of working space for each row of the batch, or in all if no input has one.
  virtual std::size_t scratch_width(std::span<const Shape> /*inputs*/) const { return 0; }
  /// Floats of working space for a batch of any size.
  virtual std::size_t workspace_size(std::span<const Shape> /*inputs*/) const { return 0; }

  /// What the forward pass takes for each row of a large batch. By default, moving the batched inputs and the output.
  virtual Work work_per_row(std::span<const Shape> inputs) const;
  /// The same for a row alone, once it is served. By default it also reads the whole of its other inputs.
  virtual Work work_for_one_row(std::span<const Shape> inputs) const;

  /// An op that predicts the same numbers sooner, but takes long to make. Null if there is none.
  virtual std::shared_ptr<const Op> tuned_for_serving() const { return nullptr; }

  /// Writes ONNX nodes that predict as `forward` does, and returns the name of their result. By default it throws a
  /// GraphError, so the export is refused.
  virtual std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const;

  /// True if, when predicting, the op just hands on its first input. It is then left out of saved models.
  virtual bool acts_only_in_training() const { return false; }
  /// True if its output is its only input's values in the same order. Training then skips both its passes.
  virtual bool only_reshapes() const { return false; }
  /// The columns of its batched input that it reads, if those may not be all.
  virtual std::optional<std::span<const std::int32_t>> picked_columns() const { return std::nullopt; }
};

/// For shape rules: throws unless `holds`. The graph adds the op's name and the shapes to the message.
inline void require(bool holds, const char* expectation) {
  if (!holds) throw GraphError(expectation);
}

}  // namespace adanet
