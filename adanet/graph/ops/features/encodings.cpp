#include <cmath>

#include "adanet/graph/ops/common.h"
#include "adanet/kernels/arithmetic.h"
#include "adanet/kernels/piecewise.h"

namespace adanet {
namespace {

std::string zero_where_missing(OnnxWriter& onnx, const std::string& tested, const std::string& values) {
  return onnx.node("Where", {onnx.node("IsNaN", {tested}), onnx.scalar(0), values});
}

class Standardize final : public NamedOp<Standardize> {
 public:
  static constexpr const char* name = "standardize";

  explicit Standardize(const Attributes& attributes)
      : centres_(attributes.get<std::vector<float>>("centres")),
        factors_(attributes.get<std::vector<float>>("factors")),
        clip_(attributes.get<double>("clip")) {}
  Attributes attributes() const override { return {{"centres", centres_}, {"factors", factors_}, {"clip", clip_}}; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    const std::size_t width = only_input_width(inputs);
    require(centres_.size() == width && factors_.size() == width, "expected a centre and a factor for each column");
    return inputs[0];
  }

  void forward(const Forward& pass) const override {
    kernels::standardize(pass.inputs[0], centres_, factors_, clip_ > 0 ? static_cast<float>(1 / clip_) : 0,
                         pass.output);
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    const std::string centred = onnx.node("Sub", {inputs[0].tensor, onnx.floats(centres_)});
    std::string z = onnx.node("Mul", {centred, onnx.floats(factors_)});
    const float largest = kernels::largest_standard_score;
    z = onnx.node("Clip", {zero_where_missing(onnx, z, z), onnx.scalar(-largest), onnx.scalar(largest)});
    if (clip_ <= 0) return z;
    const std::string ratio = onnx.node("Mul", {z, onnx.scalar(static_cast<float>(1 / clip_))});
    const std::string squares = onnx.node("Add", {onnx.node("Mul", {ratio, ratio}), onnx.scalar(1)});
    return onnx.node("Div", {z, onnx.node("Sqrt", {squares})});
  }

 private:
  std::vector<float> centres_;
  std::vector<float> factors_;
  double clip_;
};

class PiecewiseLinear final : public NamedOp<PiecewiseLinear> {
 public:
  static constexpr const char* name = "piecewise_linear";

  explicit PiecewiseLinear(const Attributes& attributes)
      : starts_(attributes.get<std::vector<float>>("starts")),
        knots_(attributes.get<std::vector<float>>("knots")),
        slopes_(attributes.get<std::vector<float>>("slopes")) {}
  Attributes attributes() const override { return {{"starts", starts_}, {"knots", knots_}, {"slopes", slopes_}}; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    const std::size_t width = only_input_width(inputs);
    require(starts_.size() == width && slopes_.size() % width == 0 && knots_.size() == slopes_.size() + width,
            "expected as many points for each column");
    return inputs[0];
  }

  void forward(const Forward& pass) const override {
    const std::size_t width = starts_.size();
    const std::size_t pieces = slopes_.size() / width;
    kernels::piecewise_linear(pass.inputs[0], {knots_.data(), pieces + 1, width}, {slopes_.data(), pieces, width},
                              starts_, pass.output);
  }

  Work work_per_row(std::span<const Shape> /*inputs*/) const override { return knots_.size() * cost::move; }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    const std::string& x = inputs[0].tensor;
    const std::size_t width = starts_.size();
    if (slopes_.empty()) return zero_where_missing(onnx, x, onnx.floats(starts_));
    const std::vector shape{slopes_.size() / width, width};
    const std::string low = onnx.floats(std::span(knots_).first(slopes_.size()), shape);
    const std::string high = onnx.floats(std::span(knots_).last(slopes_.size()), shape);
    const std::string within = onnx.node("Min", {onnx.node("Max", {onnx.reshape_rows(x, {1, width}), low}), high});
    const std::string rises = onnx.node("Mul", {onnx.node("Sub", {within, low}), onnx.floats(slopes_, shape)});
    const std::string rise = onnx.node("ReduceSum", {rises, onnx.integers({1})}, {{"keepdims", std::int64_t{0}}});
    return zero_where_missing(onnx, x, onnx.node("Add", {rise, onnx.floats(starts_)}));
  }

 private:
  std::vector<float> starts_;
  std::vector<float> knots_;
  std::vector<float> slopes_;
};

class IsMissing final : public NamedOp<IsMissing> {
 public:
  static constexpr const char* name = "is_missing";

  Shape output_shape(std::span<const Shape> inputs) const override { return Shape::rows_of(only_input_width(inputs)); }

  void forward(const Forward& pass) const override {
    std::ranges::transform(pass.inputs[0].flat(), pass.output.data, [](float x) { return std::isnan(x) ? 1.F : 0.F; });
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    return onnx.cast(onnx.node("IsNaN", {inputs[0].tensor}), OnnxWriter::Type::float32);
  }
};

class OneHot final : public NamedOp<OneHot> {
 public:
  static constexpr const char* name = "one_hot";

  explicit OneHot(const Attributes& attributes)
      : first_codes_(attributes.get<Integers>("first_codes")), widths_(attributes.get<Integers>("widths")) {}
  Attributes attributes() const override { return {{"first_codes", first_codes_}, {"widths", widths_}}; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    const std::size_t columns = only_input_width(inputs);
    require(first_codes_.size() == columns && widths_.size() == columns, "expected a first code and a width a column");
    return Shape::rows_of(total_size(widths_));
  }

  void forward(const Forward& pass) const override {
    std::ranges::fill(pass.output.flat(), 0.F);
    for (std::size_t row = 0; row < pass.output.rows; ++row) {
      float* indicators = pass.output.row(row).data();
      for (std::size_t i = 0; i < widths_.size(); indicators += widths_[i++]) {
        const double position = static_cast<double>(pass.inputs[0](row, i)) - first_codes_[i];
        if (position >= 0 && position < widths_[i]) indicators[static_cast<std::int32_t>(position)] = 1;
      }
    }
  }

  Work work_per_row(std::span<const Shape> /*inputs*/) const override {
    return widths_.size() * 2 * cost::pick + total_size(widths_) * cost::move;
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    OnnxWriter::Int64s sources;
    std::vector<float> codes;
    for (std::size_t i = 0; i < widths_.size(); ++i) {
      sources.insert(sources.end(), widths_[i], static_cast<std::int64_t>(i));
      for (std::int64_t k = 0; k < widths_[i]; ++k) codes.push_back(static_cast<float>(first_codes_[i] + k));
    }
    const std::string repeated = onnx.columns(onnx.node("Floor", {inputs[0].tensor}), sources);
    return onnx.cast(onnx.node("Equal", {repeated, onnx.floats(codes)}), OnnxWriter::Type::float32);
  }

 private:
  Integers first_codes_;
  Integers widths_;
};

}  // namespace

Value standardize(Value x, std::vector<float> centres, std::vector<float> factors, double clip) {
  const Attributes attributes{{"centres", std::move(centres)}, {"factors", std::move(factors)}, {"clip", clip}};
  return x.graph().apply(std::make_shared<Standardize>(attributes), {x});
}

Value piecewise_linear(Value x, ConstView knots, ConstView heights) {
  require(!knots.empty() && knots.rows == heights.rows && knots.columns == heights.columns,
          "piecewise_linear: expected a height for each knot");
  std::vector<float> slopes(knots.size() - knots.columns);
  for (std::size_t i = 0; i < slopes.size(); ++i) {
    const float slope =
        (heights.data[i + knots.columns] - heights.data[i]) / (knots.data[i + knots.columns] - knots.data[i]);
    slopes[i] = std::isfinite(slope) ? slope : 0;
  }
  const Attributes attributes{{"starts", std::vector(heights.data, heights.data + heights.columns)},
                              {"knots", std::vector(knots.data, knots.data + knots.size())},
                              {"slopes", slopes}};
  return x.graph().apply(std::make_shared<PiecewiseLinear>(attributes), {x});
}

Value is_missing(Value x) { return x.graph().apply(std::make_shared<IsMissing>(), {x}); }

Value one_hot(Value codes, std::vector<std::int32_t> first_codes, std::vector<std::int32_t> widths) {
  const Attributes attributes{{"first_codes", std::move(first_codes)}, {"widths", std::move(widths)}};
  return codes.graph().apply(std::make_shared<OneHot>(attributes), {codes});
}

void add_encoding_ops(OpTable& table) {
  table.add<Standardize>();
  table.add<PiecewiseLinear>();
  table.add<IsMissing>();
  table.add<OneHot>();
}

}  // namespace adanet
