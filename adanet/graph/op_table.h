#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "adanet/graph/op.h"

namespace adanet {

/// The ops that a model file may hold, by type.
class OpTable {
 public:
  static const OpTable& built_in();

  /// Adds an op class that has a constant `name`, and a constructor from its attributes if it has any.
  template <class T>
  void add() {
    makers_.emplace(T::name, []([[maybe_unused]] const Attributes& attributes) -> std::shared_ptr<const Op> {
      if constexpr (std::is_constructible_v<T, const Attributes&>) {
        return std::make_shared<T>(attributes);
      } else {
        return std::make_shared<T>();
      }
    });
  }

  bool contains(std::string_view type) const { return makers_.contains(type); }
  /// Throws a GraphError for an unknown type or unusable attributes.
  std::shared_ptr<const Op> make(std::string_view type, const Attributes& attributes) const;

 private:
  std::map<std::string, std::shared_ptr<const Op> (*)(const Attributes&), std::less<>> makers_;
};

// Each is defined beside its ops, in ops/.
void add_activation_ops(OpTable& table);
void add_affine_op(OpTable& table);
void add_arithmetic_ops(OpTable& table);
void add_axis_ops(OpTable& table);
void add_bag_op(OpTable& table);
void add_broadcast_op(OpTable& table);
void add_column_ops(OpTable& table);
void add_combination_op(OpTable& table);
void add_convolution_op(OpTable& table);
void add_embedding_ops(OpTable& table);
void add_encoding_ops(OpTable& table);
void add_forest_op(OpTable& table);
void add_interpolation_op(OpTable& table);
void add_matmul_op(OpTable& table);
void add_normalization_ops(OpTable& table);
void add_pool_op(OpTable& table);
void add_reduction_ops(OpTable& table);

}  // namespace adanet
