#pragma once

// What the files that define ops share.

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "adanet/graph/onnx_writer.h"
#include "adanet/graph/op_table.h"
#include "adanet/graph/ops.h"

namespace adanet {

using Integers = std::vector<std::int32_t>;

/// Gives an op class `T` its `type()` from its constant `name`.
template <class T>
class NamedOp : public Op {
 public:
  std::string_view type() const final { return T::name; }
};

inline bool is_rows(const Shape& shape) { return shape.batched && shape.dimensions.size() == 1; }

inline const Shape& only_input(std::span<const Shape> inputs) {
  require(inputs.size() == 1, "expected one input");
  return inputs[0];
}

/// The width of an op's only input, which must be [N, width].
inline std::size_t only_input_width(std::span<const Shape> inputs) {
  require(inputs.size() == 1 && is_rows(inputs[0]), "expected one input of shape [N, width]");
  return inputs[0].size();
}

/// The same values, in rows of another length.
template <class T>
BasicView<T> with_columns(BasicView<T> values, std::size_t columns) {
  return {values.data, values.size() / columns, columns};
}

/// The sum of sizes that must each be positive.
inline std::size_t total_size(const Integers& sizes) {
  std::size_t total = 0;
  for (const std::int32_t size : sizes) {
    require(size > 0, "sizes must be positive");
    total += static_cast<std::size_t>(size);
  }
  return total;
}

template <class Enum>
std::string enum_attribute(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

template <class Enum>
Enum enum_attribute(const Attributes& attributes, const std::string& name) {
  constexpr auto names = names_of(Enum{});
  const auto found = std::ranges::find(names, attributes.get<std::string>(name));
  if (found == names.end()) throw GraphError("the attribute '" + name + "' has an unknown value");
  return static_cast<Enum>(found - names.begin());
}

}  // namespace adanet
