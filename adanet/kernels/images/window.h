#pragma once

#include <cstddef>

namespace adanet::kernels {

/// An image is stored row after row, with the channels of each pixel together.
struct ImageSize {
  std::size_t height = 0;
  std::size_t width = 0;
  std::size_t channels = 0;

  std::size_t pixels() const { return height * width; }
  std::size_t values() const { return pixels() * channels; }
  std::size_t offset(std::size_t y, std::size_t x) const { return (y * width + x) * channels; }
};

/// A rectangle that slides over an image, which has `padding` zeros around it.
struct Window {
  std::size_t height = 0;
  std::size_t width = 0;
  std::size_t stride = 1;
  std::size_t padding = 0;

  ImageSize padded(const ImageSize& image) const {
    return {image.height + 2 * padding, image.width + 2 * padding, image.channels};
  }

  /// One pixel of `channels` values for each place where the whole window fits.
  ImageSize places(const ImageSize& image, std::size_t channels) const {
    return {(padded(image).height - height) / stride + 1, (padded(image).width - width) / stride + 1, channels};
  }
};

}  // namespace adanet::kernels
