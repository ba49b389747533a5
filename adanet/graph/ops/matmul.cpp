#include "adanet/kernels/products/matmul.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/graph/ops/broadcasting.h"
#include "adanet/kernels/strided.h"

namespace adanet {
namespace {

/// The dimensions before a matrix's own two.
std::span<const std::size_t> stack_of(const Shape& shape) {
  return std::span(shape.dimensions).first(std::max<std::size_t>(shape.dimensions.size(), 2) - 2);
}

/// The products of one pass. The right factor is a stack of matrices, and the left one goes round that stack once or
/// more. All the left matrices that share a right one are multiplied together, as one tall matrix.
class Products {
 public:
  Products(std::span<const Shape> shapes, std::span<const ConstView> inputs, View scratch)
      : depth_(shapes[0].dimensions.back()),
        width_(shapes[1].dimensions.back()),
        count_(inputs[1].size() / (depth_ * width_)),
        rows_(count_ == 0 ? 0 : inputs[0].size() / depth_ / count_),
        height_(count_ > 1 ? shapes[0].dimensions.end()[-2] : rows_),
        scratch_(scratch.data) {}

  std::size_t count() const { return rows_ == 0 ? 0 : count_; }

  template <class T>
  BasicView<T> right(BasicView<T> stack, std::size_t index) const {
    return {stack.data + index * depth_ * width_, depth_, width_};
  }

  // The rows that go with a right matrix, of an array shaped as the left factor or as the product.
  ConstView left(ConstView all, std::size_t index) const { return read(all, index, left_room()); }
  ConstView product(ConstView all, std::size_t index) const { return read(all, index, product_room()); }
  void set_left(View all, std::size_t index, kernels::Factor a, kernels::Factor b) const {
    write(all, index, left_room(), a, b);
  }
  void set_product(View all, std::size_t index, kernels::Factor a, kernels::Factor b) const {
    write(all, index, product_room(), a, b);
  }

 private:
  bool rows_adjoin() const { return rows_ == height_; }
  View left_room() const { return {scratch_, rows_, depth_}; }
  View product_room() const { return {rows_adjoin() ? nullptr : scratch_ + rows_ * depth_, rows_, width_}; }

  kernels::Walk walk(std::size_t index, std::size_t columns) const {
    const std::size_t size = height_ * columns;
    return kernels::Walk(index * size).then(rows_ / height_, count_ * size).then(size, 1);
  }

  ConstView read(ConstView all, std::size_t index, View room) const {
    if (rows_adjoin()) return {all.data + index * room.size(), room.rows, room.columns};
    kernels::gather(walk(index, room.columns), all.data, room.data);
    return room;
  }

  void write(View all, std::size_t index, View room, kernels::Factor a, kernels::Factor b) const {
    if (rows_adjoin()) room.data = all.data + index * room.size();
    kernels::matmul(a, b, room);
    if (!rows_adjoin()) kernels::scatter(walk(index, room.columns), room.data, all.data);
  }

  std::size_t depth_;
  std::size_t width_;
  std::size_t count_;
  /// For each right matrix, and in each left one.
  std::size_t rows_;
  std::size_t height_;
  float* scratch_;
};

/// Whether the left factor goes round the right one's stack a whole number of times.
bool stacks_agree(const Shape& left, const Shape& right) {
  const auto theirs = stack_of(right);
  const auto ours = stack_of(left);
  if (right.batched) return left.batched && left.dimensions.size() > 1 && std::ranges::equal(ours, theirs);
  return theirs.size() <= ours.size() && std::ranges::equal(ours.last(theirs.size()), theirs);
}

class Matmul final : public NamedOp<Matmul> {
 public:
  static constexpr const char* name = "matmul";

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(inputs.size() == 2 && !inputs[0].dimensions.empty() && inputs[1].dimensions.size() > 1 &&
                inputs[0].dimensions.back() == inputs[1].dimensions.end()[-2],
            "expected […, rows, depth] and […, depth, columns], where the depth is not the batch");
    require(stacks_agree(inputs[0], inputs[1]), "the axes before the last two must broadcast, with any batch first");
    Shape shape = inputs[0];
    shape.dimensions.back() = inputs[1].dimensions.back();
    return shape;
  }

  std::size_t scratch_width(std::span<const Shape> inputs) const override {
    const Shape& right = inputs[1];
    const std::size_t matrices = right.size() / (right.dimensions.back() * right.dimensions.end()[-2]);
    return right.batched || matrices == 1 ? 0 : (inputs[0].size() + output_shape(inputs).size()) / matrices;
  }

  void forward(const Forward& pass) const override {
    const Products products(pass.shapes, pass.inputs, pass.scratch);
    for (std::size_t i = 0; i < products.count(); ++i) {
      products.set_product(pass.output, i, {products.left(pass.inputs[0], i)}, {products.right(pass.inputs[1], i)});
    }
  }

  bool differentiable(std::size_t /*input*/) const override { return true; }
  void backward(const Backward& pass) const override {
    const Products products(pass.shapes, pass.inputs, pass.scratch);
    const auto gradients = pass.input_gradients;
    for (std::size_t i = 0; i < products.count(); ++i) {
      const ConstView slopes = products.product(pass.output_gradient, i);
      if (!gradients[1].empty()) {
        kernels::matmul(kernels::transposed(products.left(pass.inputs[0], i)), {slopes},
                        products.right(gradients[1], i));
      }
      if (!gradients[0].empty()) {
        products.set_left(gradients[0], i, {slopes}, kernels::transposed(products.right(pass.inputs[1], i)));
      }
    }
  }

  Work work_per_row(std::span<const Shape> inputs) const override {
    const std::size_t work = inputs[0].batched ? inputs[0].size() * inputs[1].dimensions.back() : 0;
    return work * cost::multiply_add + Op::work_per_row(inputs);
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    const auto& [left, left_shape] = inputs[0];
    const auto& [right, right_shape] = inputs[1];
    if (!left_shape.batched || right_shape.batched || is_rows(left_shape)) return onnx.node("MatMul", {left, right});
    // ONNX Runtime cannot always broadcast over an empty batch, so the stack goes first, as in `Products`.
    const auto height = static_cast<std::int64_t>(left_shape.dimensions.end()[-2]);
    const auto depth = static_cast<std::int64_t>(left_shape.dimensions.back());
    const auto width = static_cast<std::int64_t>(right_shape.dimensions.back());
    const auto count = static_cast<std::int64_t>(right_shape.size()) / (depth * width);
    const auto reshaped = [&](const std::string& tensor, const OnnxWriter::Int64s& shape) {
      return onnx.node("Reshape", {tensor, onnx.integers(shape)});
    };
    const auto swapped = [&](const std::string& tensor) {
      return onnx.node("Transpose", {tensor}, {{"perm", OnnxWriter::Int64s{1, 0, 2}}});
    };
    const std::string tall = reshaped(swapped(reshaped(left, {-1, count, height * depth})), {count, -1, depth});
    const std::string products = onnx.node("MatMul", {tall, reshaped(right, {count, depth, width})});
    return onnx.reshape_rows(swapped(reshaped(products, {count, -1, height * width})),
                             output_shape(std::array{left_shape, right_shape}).dimensions);
  }
};

Value multiply_stacks(Value a, Value b) { return a.graph().apply(std::make_shared<Matmul>(), {a, b}); }

/// `x` with another stack before its last two dimensions.
Value restack(Value x, Shape stack, Value batch) {
  const Shape own = x.shape();
  stack.dimensions.insert(stack.dimensions.end(), own.dimensions.end() - 2, own.dimensions.end());
  return broadcast(x, stack, batch);
}

Shape stack_shape(const Shape& shape) { return {{stack_of(shape).begin(), stack_of(shape).end()}, shape.batched}; }

/// For factors that both have two dimensions besides any batch.
Value multiply_broadcasting(Value a, Value b) {
  // Weights are never repeated for each row, so those on the left change sides.
  if (b.shape().batched && !a.shape().batched) {
    return swapaxes(multiply_broadcasting(swapaxes(b, -1, -2), swapaxes(a, -1, -2)), -1, -2);
  }
  const Shape theirs = stack_shape(b.shape());
  const std::optional<Shape> common = common_shape(std::array{stack_shape(a.shape()), theirs});
  if (!common) return multiply_stacks(a, b);
  Shape tail = *common;
  if (!theirs.batched) {
    const auto own =
        theirs.dimensions.end() - std::ranges::find_if(theirs.dimensions, [](auto size) { return size > 1; });
    tail = {{common->dimensions.end() - own, common->dimensions.end()}};
  }
  return multiply_stacks(restack(a, *common, a), restack(b, tail, a));
}

/// `x` without the dimension of size 1 that stands this far from its end.
Value without_dimension(Value x, std::ptrdiff_t from_end) {
  std::vector<std::size_t> dimensions = x.shape().dimensions;
  dimensions.erase(dimensions.end() - from_end);
  return reshape(x, dimensions);
}

}  // namespace

Value matmul(Value a, Value b) {
  const Shape left = a.shape();
  const Shape right = b.shape();
  if (!right.batched && right.dimensions.size() == 1)
    return without_dimension(matmul(a, reshape(b, {b.width(), 1})), 1);
  if (!left.batched && left.dimensions.size() == 1) return without_dimension(matmul(reshape(a, {1, a.width()}), b), 2);
  const bool are_matrices =
      left.dimensions.size() > 1 && right.dimensions.size() > 1 && left.dimensions.back() == right.dimensions.end()[-2];
  return are_matrices ? multiply_broadcasting(a, b) : multiply_stacks(a, b);
}

void add_matmul_op(OpTable& table) { table.add<Matmul>(); }

}  // namespace adanet
