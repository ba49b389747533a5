#include "adanet/kernels/images/convolution.h"

#include <algorithm>

#include "adanet/kernels/images/patches.h"

namespace adanet::kernels {
namespace {

/// An image of zeros onto which smaller ones are copied, always at the same pixels.
class Canvas {
 public:
  /// A copy's first pixel lands at (top, left), and its pixels are `spacing` apart.
  struct Placement {
    std::size_t top = 0;
    std::size_t left = 0;
    std::size_t spacing = 1;
  };

  Canvas(const ImageSize& size, const Placement& placement, std::span<float> space)
      : size_(size), placement_(placement), values_(space.first(size.values())) {
    std::ranges::fill(values_, 0.F);
  }

  void draw(std::span<const float> image, const ImageSize& size) const {
    const auto [top, left, spacing] = placement_;
    const std::size_t adjacent = spacing == 1 ? size.width : 1;
    for (std::size_t y = 0; y < size.height; ++y) {
      for (std::size_t x = 0; x < size.width; x += adjacent) {
        std::copy_n(&image[size.offset(y, x)], adjacent * size.channels,
                    &values_[size_.offset(top + y * spacing, left + x * spacing)]);
      }
    }
  }

  /// A row for each of the window's `places`, holding the values under it.
  Patches patches(const Window& window, const ImageSize& places) const {
    return {values_.data(),
            {places.height, size_.offset(window.stride, 0), places.width, size_.offset(0, window.stride)},
            {window.height, size_.offset(1, 0), window.width * size_.channels, 1}};
  }

 private:
  ImageSize size_;
  Placement placement_;
  std::span<float> values_;
};

template <class T>
BasicView<T> pixels_of(std::span<T> image, const ImageSize& size) {
  return {image.data(), size.pixels(), size.channels};
}

}  // namespace

ImageSize Convolution::spread_output() const {
  return {input_.height + window_.height - 1, input_.width + window_.width - 1, output_.channels};
}

std::size_t Convolution::workspace_size() const {
  return std::max(window_.padded(input_).values(), patch_size() * output_.channels + spread_output().values());
}

void Convolution::forward(ConstView images, std::span<const float> weights, ConstView bias, View result,
                          std::span<float> workspace) const {
  const Canvas canvas(window_.padded(input_), {window_.padding, window_.padding}, workspace);
  for (std::size_t row = 0; row < images.rows; ++row) {
    canvas.draw(images.row(row), input_);
    multiply_patches(canvas.patches(window_, output_), {weights.data(), patch_size(), output_.channels}, bias,
                     pixels_of(result.row(row), output_));
  }
}

// This is itself a convolution: of the output's gradient, spread out by the stride, with the window turned half a
// circle and its channels and filters exchanged.
void Convolution::input_gradient(ConstView output_gradient, std::span<const float> weights, View gradient,
                                 std::span<float> workspace) const {
  const std::size_t cells = window_.height * window_.width;
  const std::size_t filters = output_.channels;
  const View turned{workspace.data(), cells * filters, input_.channels};
  const float* weight = weights.data();
  for (std::size_t cell = cells; cell-- > 0;) {
    for (std::size_t channel = 0; channel < input_.channels; ++channel) {
      for (std::size_t filter = 0; filter < filters; ++filter) turned(cell * filters + filter, channel) = *weight++;
    }
  }

  const Canvas canvas(spread_output(),
                      {window_.height - 1 - window_.padding, window_.width - 1 - window_.padding, window_.stride},
                      workspace.subspan(turned.size()));
  for (std::size_t row = 0; row < gradient.rows; ++row) {
    canvas.draw(output_gradient.row(row), output_);
    multiply_patches(canvas.patches({window_.height, window_.width}, input_), turned, {},
                     pixels_of(gradient.row(row), input_));
  }
}

void Convolution::weight_gradient(ConstView images, ConstView output_gradient, std::span<float> gradient,
                                  std::span<float> workspace) const {
  const Canvas canvas(window_.padded(input_), {window_.padding, window_.padding}, workspace);
  Patches transposed = canvas.patches(window_, output_);
  std::swap(transposed.rows, transposed.columns);
  const View sums{gradient.data(), patch_size(), output_.channels};
  for (std::size_t row = 0; row < images.rows; ++row) {
    canvas.draw(images.row(row), input_);
    multiply_patches(transposed, pixels_of(output_gradient.row(row), output_), row == 0 ? View() : sums, sums);
  }
}

}  // namespace adanet::kernels
