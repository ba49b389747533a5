#include "adanet/graph/ops/features/interpolation.h"

#include <cmath>
#include <limits>
#include <utility>

#include "adanet/graph/ops/common.h"
#include "adanet/kernels/piecewise.h"

namespace adanet {
namespace {

/// Where a value lies among its column's knots.
struct Place {
  /// The table's row at the knot below.
  std::size_t row = 0;
  // What that row and the next count for.
  float below = 0;
  float above = 0;
};

class InterpolatedEmbedding final : public NamedOp<InterpolatedEmbedding> {
 public:
  static constexpr const char* name = "interpolated_embedding";

  explicit InterpolatedEmbedding(const Attributes& attributes)
      : sizes_(attributes.get<Integers>("sizes")), knots_(attributes.get<std::vector<float>>("knots")) {
    const auto is_allowed = [](std::int32_t size) { return size >= 2 && size <= most_knots; };
    require(!sizes_.empty() && std::ranges::all_of(sizes_, is_allowed) && total_size(sizes_) == knots_.size(),
            "expected from 2 to 256 knots for each column");
    for (const std::int32_t size : sizes_) {
      for (std::int32_t piece = 1; piece < size; ++piece) {
        const std::size_t at = inverse_lengths_.size();
        inverse_lengths_.push_back(1 / (knots_[at + 1] - knots_[at]));
        require(inverse_lengths_.back() > 0 && std::isnormal(inverse_lengths_.back()), "a column's knots must rise");
      }
      inverse_lengths_.push_back(0);
    }
    list_inner_knots();
  }
  Attributes attributes() const override { return {{"sizes", sizes_}, {"knots", knots_}}; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(inputs.size() == 2 && inputs[0] == Shape::rows_of(sizes_.size()), "expected numbers with knots a column");
    const Shape& table = inputs[1];
    require(!table.batched && table.dimensions.size() == 2 && table.dimensions[0] == knots_.size(),
            "expected a table of shape [knots, width]");
    return Shape::rows_of(sizes_.size() * table.dimensions[1]);
  }

  /// For the piece that each value lies in.
  std::size_t scratch_width(std::span<const Shape> /*inputs*/) const override { return sizes_.size(); }

  void forward(const Forward& pass) const override {
    kernels::count_reached(pass.inputs[0], inner_knots_, pass.scratch);
    const float* table = pass.inputs[1].data;
    for_each_place(pass.inputs[0], pass.scratch, pass.inputs[1].columns,
                   [&](std::size_t cell, Place place, auto width) {
                     const float* rows = table + place.row * width;
                     float* __restrict output = pass.output.data + cell * width;
                     for (std::size_t i = 0; i < width; ++i)
                       output[i] = place.below * rows[i] + place.above * rows[width + i];
                   });
  }

  bool differentiable(std::size_t input) const override { return input == 1; }

  void backward(const Backward& pass) const override {
    const View table = pass.input_gradients[1];
    std::ranges::fill(table.flat(), 0.F);
    for_each_place(pass.inputs[0], pass.scratch, table.columns, [&](std::size_t cell, Place place, auto width) {
      const float* gradient = pass.output_gradient.data + cell * width;
      float* __restrict rows = table.data + place.row * width;
      for (std::size_t i = 0; i < width; ++i) {
        rows[i] += place.below * gradient[i];
        rows[width + i] += place.above * gradient[i];
      }
    });
  }

  Work work_per_row(std::span<const Shape> inputs) const override {
    constexpr Work placing_a_number{.in_vectors = 4, .one_by_one = 5};
    return sizes_.size() * (placing_a_number + inputs[1].dimensions[1] * cost::move);
  }
  Work work_for_one_row(std::span<const Shape> inputs) const override { return work_per_row(inputs); }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    const std::size_t columns = sizes_.size();
    const std::string x = onnx.reshape_rows(inputs[0].tensor, {columns, 1});
    const std::string rows = lower_rows(onnx, x);
    const auto pick = [&](const std::string& from, const std::string& at) { return onnx.node("Gather", {from, at}); };
    const auto at_rows = [&](std::span<const float> list) { return pick(onnx.floats(list, {list.size(), 1}), rows); };
    const std::string along = onnx.node("Mul", {onnx.node("Sub", {x, at_rows(knots_)}), at_rows(inverse_lengths_)});
    const std::string above = onnx.node("Clip", {along, onnx.scalar(0), onnx.scalar(1)});
    const std::string low = pick(inputs[1].tensor, rows);
    const std::string high = pick(inputs[1].tensor, onnx.node("Add", {rows, onnx.integers({1})}));
    const std::string line = onnx.node("Add", {low, onnx.node("Mul", {above, onnx.node("Sub", {high, low})})});
    return onnx.reshape_rows(onnx.node("Where", {onnx.node("IsNaN", {x}), onnx.scalar(0), line}),
                             {columns * inputs[1].shape.dimensions[1]});
  }

 private:
  static constexpr std::int32_t most_knots = 256;

  void list_inner_knots() {
    const std::size_t steps =
        static_cast<std::size_t>(std::max(std::ranges::max(sizes_) - 3, 0)) / kernels::bounds_step + 1;
    inner_knots_ = Matrix(sizes_.size(), steps * kernels::bounds_step);
    std::ranges::fill(inner_knots_.flat(), std::numeric_limits<float>::quiet_NaN());
    for (std::int64_t first = 0; const std::int32_t size : sizes_) {
      std::copy_n(knots_.begin() + first + 1, size - 2, inner_knots_.row(firsts_.size()).begin());
      firsts_.push_back(std::exchange(first, first + size));
    }
  }

  /// Each `Place::row`, for values of [N, columns, 1].
  std::string lower_rows(OnnxWriter& onnx, const std::string& x) const {
    const std::string inner = onnx.floats(inner_knots_.flat(), {inner_knots_.rows(), inner_knots_.columns()});
    const std::string reached = onnx.cast(onnx.node("GreaterOrEqual", {x, inner}), OnnxWriter::Type::float32);
    const std::string counts = onnx.node("ReduceSum", {reached, onnx.integers({2})}, {{"keepdims", std::int64_t{0}}});
    return onnx.node("Add", {onnx.cast(counts, OnnxWriter::Type::int64), onnx.integers(firsts_)});
  }

  Place place_of(float value, std::size_t row) const {
    if (std::isnan(value)) return {row};
    // Only a value beyond the ends needs this, so its branches are foreseen.
    const float above = std::clamp((value - knots_[row]) * inverse_lengths_[row], 0.F, 1.F);
    return {row, 1 - above, above};
  }

  /// `visit` is given the table's width too, as a constant if it is one that students have.
  template <class Visit>
  void for_each_place(ConstView values, ConstView pieces, std::size_t width, const Visit& visit) const {
    const auto with_width = [&](auto known_width) {
      for (std::size_t cell = 0; cell < values.size();) {
        for (const std::int64_t first : firsts_) {
          visit(cell, place_of(values.data[cell], first + static_cast<std::int64_t>(pieces.data[cell])), known_width);
          ++cell;
        }
      }
    };
    if (width == 2) return with_width(std::integral_constant<std::size_t, 2>());
    if (width == 4) return with_width(std::integral_constant<std::size_t, 4>());
    if (width == 8) return with_width(std::integral_constant<std::size_t, 8>());
    with_width(width);
  }

  Integers sizes_;
  std::vector<float> knots_;
  /// Of the piece that starts at each knot.
  std::vector<float> inverse_lengths_;
  /// Each column's place in the table, and its knots but for the two ends, with NaN after them.
  OnnxWriter::Int64s firsts_;
  Matrix inner_knots_;
};

}  // namespace

Value interpolated_embedding(Value x, Value table, const std::vector<std::vector<float>>& knots) {
  Integers sizes;
  std::vector<float> all;
  for (const std::vector<float>& own : knots) {
    sizes.push_back(static_cast<std::int32_t>(own.size()));
    all.insert(all.end(), own.begin(), own.end());
  }
  const Attributes attributes{{"sizes", std::move(sizes)}, {"knots", std::move(all)}};
  return x.graph().apply(std::make_shared<InterpolatedEmbedding>(attributes), {x, table});
}

void add_interpolation_op(OpTable& table) { table.add<InterpolatedEmbedding>(); }

}  // namespace adanet
