#pragma once

#include <span>

#include "adanet/base/matrix.h"
#include "adanet/kernels/images/window.h"

namespace adanet::kernels {

/// A convolution of images, one in each row, with weights [window height, window width, channels, filters]. Images are
/// taken one at a time, so each stays in the cache and none depends on another. The padding is less than the window.
class Convolution {
 public:
  Convolution(const ImageSize& input, const Window& window, std::size_t filters)
      : input_(input), window_(window), output_(window.places(input, filters)) {}

  const ImageSize& output() const { return output_; }
  /// Floats that each pass needs for its `workspace`.
  std::size_t workspace_size() const;

  /// `bias` may be empty.
  void forward(ConstView images, std::span<const float> weights, ConstView bias, View result,
               std::span<float> workspace) const;
  void input_gradient(ConstView output_gradient, std::span<const float> weights, View gradient,
                      std::span<float> workspace) const;
  void weight_gradient(ConstView images, ConstView output_gradient, std::span<float> gradient,
                       std::span<float> workspace) const;

 private:
  std::size_t patch_size() const { return window_.height * window_.width * input_.channels; }
  ImageSize spread_output() const;

  ImageSize input_;
  Window window_;
  ImageSize output_;
};

}  // namespace adanet::kernels
