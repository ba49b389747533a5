#include "adanet/graph/op_table.h"

#include "adanet/text/text.h"

namespace adanet {

const OpTable& OpTable::built_in() {
  static const OpTable table = [] {
    OpTable ops;
    add_activation_ops(ops);
    add_affine_op(ops);
    add_arithmetic_ops(ops);
    add_axis_ops(ops);
    add_bag_op(ops);
    add_broadcast_op(ops);
    add_column_ops(ops);
    add_combination_op(ops);
    add_convolution_op(ops);
    add_embedding_ops(ops);
    add_encoding_ops(ops);
    add_forest_op(ops);
    add_interpolation_op(ops);
    add_matmul_op(ops);
    add_normalization_ops(ops);
    add_pool_op(ops);
    add_reduction_ops(ops);
    return ops;
  }();
  return table;
}

std::shared_ptr<const Op> OpTable::make(std::string_view type, const Attributes& attributes) const {
  const auto found = makers_.find(type);
  if (found == makers_.end()) throw GraphError("the op " + in_quotes(type) + " is unknown");
  return found->second(attributes);
}

}  // namespace adanet
