#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "adanet/graph/op.h"

namespace adanet {

/// What an op's lowering writes to: operators of ai.onnx 17 and ai.onnx.ml 3. Each call returns the name of a new
/// tensor.
class OnnxWriter {
 public:
  using Int64s = std::vector<std::int64_t>;
  using Attribute =
      std::variant<std::int64_t, float, std::string, Int64s, std::vector<float>, std::vector<std::string>>;
  using NodeAttributes = std::vector<std::pair<std::string, Attribute>>;

  /// Element types, by ONNX's own numbers.
  enum class Type : std::uint8_t { float32 = 1, int64 = 7, string = 8, boolean = 9, float64 = 11 };

  virtual ~OnnxWriter() = default;

  /// An operator with one output. Those of the other domain are spelt "ai.onnx.ml.LabelEncoder".
  virtual std::string node(const std::string& type, const std::vector<std::string>& inputs,
                           const NodeAttributes& attributes) = 0;
  std::string node(const std::string& type, const std::vector<std::string>& inputs) { return node(type, inputs, {}); }

  // Constants.
  virtual std::string floats(std::span<const float> values, const std::vector<std::size_t>& dimensions) = 0;
  std::string floats(std::span<const float> values) { return floats(values, {values.size()}); }
  std::string scalar(float value) { return floats({&value, 1}, {}); }
  /// Of one dimension.
  virtual std::string integers(const Int64s& values) = 0;

  std::string cast(const std::string& tensor, Type to) {
    return node("Cast", {tensor}, {{"to", static_cast<std::int64_t>(to)}});
  }
  /// A batched tensor as [N, dimensions…].
  std::string reshape_rows(const std::string& tensor, const std::vector<std::size_t>& dimensions) {
    Int64s shape{-1};
    shape.insert(shape.end(), dimensions.begin(), dimensions.end());
    return node("Reshape", {tensor, integers(shape)});
  }
  /// A batched operand as [N, size].
  std::string flatten(const Operand& x) {
    return x.shape.dimensions.size() == 1 ? x.tensor : reshape_rows(x.tensor, {x.shape.size()});
  }
  /// Tensors of shape [N, width] side by side.
  std::string concat(const std::vector<std::string>& parts) {
    return parts.size() == 1 ? parts.front() : node("Concat", parts, {{"axis", std::int64_t{1}}});
  }
  /// The listed columns of a tensor of shape [N, width].
  std::string columns(const std::string& tensor, const Int64s& positions) {
    return node("Gather", {tensor, integers(positions)}, {{"axis", std::int64_t{1}}});
  }
};

}  // namespace adanet
