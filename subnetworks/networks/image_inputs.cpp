#include "subnetworks/networks/image_inputs.h"

#include <algorithm>
#include <cmath>

#include "adanet/graph/image_ops.h"
#include "adanet/graph/ops.h"

namespace adanet {
namespace {

struct ChannelScale {
  float centre = 0;
  float factor = 1;
};

ChannelScale channel_scale(const BuildContext& context, std::size_t channel) {
  constexpr std::size_t sample_size = 2000;
  const std::vector<Row>& rows = context.fold().training;
  const std::size_t channels = context.schema().image->channels;
  double count = 0;
  double sum = 0;
  double squares = 0;
  for (std::size_t i = 0; i < rows.size(); i += rows.size() / sample_size + 1) {
    const auto image = context.problem().data.features.row(rows[i]);
    for (std::size_t at = channel; at < image.size(); at += channels) {
      const double value = image[at];
      if (std::isnan(value)) continue;
      count += 1;
      sum += value;
      squares += value * value;
    }
  }
  const double mean = sum / std::max(count, 1.0);
  const double variance = squares / std::max(count, 1.0) - mean * mean;
  return {static_cast<float>(mean), variance > 0 ? static_cast<float>(1 / std::sqrt(variance)) : 1};
}

}  // namespace

const ImageShape& image_of(const Schema& schema) {
  if (!schema.image)
    throw InputError("a convolutional network needs images, from an IDX or .npy file, but the data is a table");
  return *schema.image;
}

Value image_inputs(const BuildContext& context, bool standardized) {
  const ImageShape& image = image_of(context.schema());
  std::vector<ChannelScale> scales(image.channels);
  for (std::size_t i = 0; standardized && i < scales.size(); ++i) scales[i] = channel_scale(context, i);
  std::vector<float> centres;
  std::vector<float> factors;
  for (std::size_t i = 0; i < image.size(); ++i) {
    centres.push_back(scales[i % scales.size()].centre);
    factors.push_back(scales[i % scales.size()].factor);
  }
  return reshape(standardize(context.features(), centres, factors), {image.height, image.width, image.channels});
}

}  // namespace adanet
