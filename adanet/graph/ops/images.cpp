#include "adanet/graph/ops/image_common.h"
#include "adanet/kernels/images/pooling.h"

namespace adanet {
namespace {

class Pool final : public NamedOp<Pool> {
 public:
  static constexpr const char* name = "pool";

  Pool(Pooling kind, const kernels::Window& window) : kind_(kind), window_(window) {}
  explicit Pool(const Attributes& attributes)
      : Pool(enum_attribute<Pooling>(attributes, "kind"),
             {pixels_attribute(attributes, "height"), pixels_attribute(attributes, "width"),
              pixels_attribute(attributes, "stride")}) {}
  Attributes attributes() const override {
    return {{"kind", enum_attribute(kind_)},
            {"height", as_integer(window_.height)},
            {"width", as_integer(window_.width)},
            {"stride", as_integer(window_.stride)}};
  }

  Shape output_shape(std::span<const Shape> inputs) const override {
    const kernels::ImageSize image = image_size(only_input(inputs));
    require_fit(window_, image);
    return shape_of(window_.places(image, image.channels));
  }

  void forward(const Forward& pass) const override {
    kernels::pool({kind_, image_size(pass.shapes[0]), window_}, pass.inputs[0], pass.output);
  }

  bool differentiable(std::size_t /*input*/) const override { return true; }

  void backward(const Backward& pass) const override {
    kernels::pool_backward({kind_, image_size(pass.shapes[0]), window_}, pass.inputs[0], pass.output,
                           pass.output_gradient, pass.input_gradients[0]);
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    return lower_sliding(onnx, kind_ == Pooling::max ? "MaxPool" : "AveragePool", {inputs[0].tensor}, window_);
  }

 private:
  Pooling kind_;
  kernels::Window window_;
};

// Saved models leave it out, so it has no attributes and no place in the table.
class Augment final : public NamedOp<Augment> {
 public:
  static constexpr const char* name = "augment";

  explicit Augment(const Augmentation& how) : how_(how) {}

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(how_.shift >= 0, "the shift must be at least 0");
    return shape_of(image_size(only_input(inputs)));
  }

  bool acts_only_in_training() const override { return true; }

  void forward(const Forward& pass) const override {
    if (pass.training == nullptr) {
      std::ranges::copy(pass.inputs[0].flat(), pass.output.data);
      return;
    }
    for (std::size_t row = 0; row < pass.output.rows; ++row) {
      change(pass.inputs[0].row(row), image_size(pass.shapes[0]), pass.training->random, &pass.output(row, 0));
    }
  }

 private:
  void change(std::span<const float> image, const kernels::ImageSize& size, Random& random, float* result) const {
    const auto shift = static_cast<std::size_t>(how_.shift);
    const auto moved = [shift](std::size_t position, std::size_t extent) {
      return std::clamp(position, shift, shift + extent - 1) - shift;
    };
    const bool mirrored = how_.flip && random.below(2) == 1;
    const std::size_t top = random.below(2 * shift + 1);
    const std::size_t left = random.below(2 * shift + 1);
    for (std::size_t y = 0; y < size.height; ++y) {
      for (std::size_t x = 0; x < size.width; ++x) {
        const std::size_t across = mirrored ? size.width - 1 - x : x;
        const float* pixel = &image[size.offset(moved(top + y, size.height), moved(left + across, size.width))];
        for (std::size_t channel = 0; channel < size.channels; ++channel) *result++ = pixel[channel];
      }
    }
  }

  Augmentation how_;
};

}  // namespace

Value pool(Value images, Pooling kind, std::size_t size, std::size_t stride) {
  return images.graph().apply(std::make_shared<Pool>(kind, kernels::Window{size, size, stride}), {images});
}

Value global_pool(Value images, Pooling kind) {
  const kernels::ImageSize size = image_size(images.shape());
  const auto op = std::make_shared<Pool>(kind, kernels::Window{size.height, size.width});
  return reshape(images.graph().apply(op, {images}), {size.channels});
}

Value augment(Value images, const Augmentation& how) {
  if (!how.flip && how.shift == 0) return images;
  return images.graph().apply(std::make_shared<Augment>(how), {images});
}

void add_pool_op(OpTable& table) { table.add<Pool>(); }

}  // namespace adanet
