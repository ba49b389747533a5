#include "subnetworks/networks/cnn.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/graph/image_layers.h"
#include "adanet/graph/layers.h"
#include "adanet/options/declare.h"
#include "subnetworks/limits.h"
#include "subnetworks/networks/image_inputs.h"
#include "subnetworks/networks/network_size.h"

namespace adanet {
namespace {

// Enough images for steady batch statistics, and few enough that a usual batch occupies several threads.
constexpr std::size_t shard_rows = 32;

bool can_halve(std::size_t height, std::size_t width) { return std::min(height, width) >= 2; }

NetworkSize size_of(const CnnOptions& options, ImageShape image, std::size_t logits) {
  const auto pixels = [&] { return static_cast<double>(image.height * image.width); };
  auto channels = static_cast<double>(image.channels);
  NetworkSize size{.units = 3 * pixels() * channels};
  for (const int filters : options.filters) {
    size.units += pixels() * filters;
    if (can_halve(image.height, image.width)) {
      image.height /= 2;
      image.width /= 2;
    }
    for (int i = 0; i < options.convolutions; ++i) {
      size.parameters += channels * filters * options.window * options.window;
      channels = filters;
      size.units += 4 * pixels() * channels;
    }
  }
  size.width = options.global_pooling ? channels : pixels() * channels;
  size.add_dense_layers(options.hidden, logits);
  return size;
}

}  // namespace

void CnnOptions::declare(OptionList& options) {
  options.add("name", name, "This candidate's name.");
  options.add("filters", filters, "The channels of each block. A block halves the image's height and width.")
      .between(1, most_filters);
  options.add("convolutions", convolutions, "Convolutions in a block. The pooling follows the first.")
      .between(1, most_convolutions_in_a_block);
  options.add("window", window, "The side of a convolution's window, in pixels.").between(1, 31);
  options.add("pooling", pooling, "How a block makes one pixel of four.");
  options.add("normalization", normalization, "What comes before each convolution's activation.");
  options.add("activation", activation, "What follows each convolution and hidden layer.");
  options.add("global_pooling", global_pooling, "Pool the last block's whole image. Otherwise it is flattened.");
  options.add("hidden", hidden, "The widths of the dense layers after the blocks.").between(1, most_units);
  options.add("dropout", dropout, "The share of each dense layer's inputs that a step drops.").at_least(0).below(1);
  options.add("flip", augmentation.flip, "Mirror half of the training images, left to right.");
  options.add("shift", augmentation.shift, "Move each training image by up to this many pixels.").between(0, 1024);
  training.declare(options);
}

Problems CnnOptions::check() const {
  Problems problems = check_depth("filters", filters, most_blocks, "blocks");
  if (problems.empty()) problems = check_depth("hidden", hidden, most_hidden_layers, "layers");
  return problems.empty() ? size_of(*this, {1, 1, 1}, 1).check() : problems;
}

Value Cnn::block(Value x, std::size_t filters, const std::string& path) const {
  const ConvolutionOptions convolving{.size = static_cast<std::size_t>(options_.window),
                                      .bias = options_.normalization != Normalization::batch};
  for (int i = 1; i <= options_.convolutions; ++i) {
    const std::string layer = fmt::format("{}/convolution_{}", path, i);
    x = convolution(x, filters, layer, convolving);
    // Pooling this early leaves the rest of the block a quarter of the work.
    if (i == 1 && can_halve(x.shape().dimensions[0], x.shape().dimensions[1])) x = pool(x, options_.pooling, 2, 2);
    if (options_.normalization == Normalization::batch) x = batch_norm(x, layer);
    if (options_.normalization == Normalization::layer) x = layer_norm(x, layer);
    x = activate(x, options_.activation);
  }
  return x;
}

Subnetwork Cnn::build(BuildContext& context) const {
  Value x = augment(image_inputs(context, options_.training.standardize), options_.augmentation);
  for (std::size_t i = 0; i < options_.filters.size(); ++i) {
    x = block(x, static_cast<std::size_t>(options_.filters[i]), fmt::format("block_{}", i + 1));
  }
  x = options_.global_pooling ? global_pool(x, *options_.global_pooling) : reshape(x, {x.width()});
  for (std::size_t i = 0; i < options_.hidden.size(); ++i) {
    x = dense(dropout(x, options_.dropout), static_cast<std::size_t>(options_.hidden[i]),
              fmt::format("hidden_{}", i + 1));
    x = activate(x, options_.activation);
  }
  const Value logits = dense(dropout(x, options_.dropout), context.logits_dimension(), "logits", {.zero = true});
  const std::size_t depth =
      options_.filters.size() * static_cast<std::size_t>(options_.convolutions) + options_.hidden.size();
  return {.last_layer = x,
          .logits = options_.training.logits(context, logits),
          .complexity = std::sqrt(depth),
          .shared = Setting::Map{{"num_layers", depth}}};
}

TrainOpSpec Cnn::train_op(TrainContext& context) const { return options_.training.train_op(context, shard_rows); }

Setting Cnn::hparams() const { return with_type("cnn", to_setting(options_)); }

void Cnn::check(const Problem& problem) const {
  size_of(options_, image_of(problem.schema), problem.head->logits_dimension()).require_within_limit(name());
}

double Cnn::job_bytes(const Problem& problem) const {
  if (!problem.schema.image) return 0;
  const NetworkSize size = size_of(options_, *problem.schema.image, problem.head->logits_dimension());
  const std::size_t rows = options_.training.step_rows(problem);
  // A unit has a value and a gradient. A parameter has a gradient and a turned copy in each shard, and five more.
  const auto copies = static_cast<double>(5 + 2 * std::clamp<std::size_t>(rows / shard_rows, 1, 16));
  return (copies * size.parameters + 2 * static_cast<double>(rows) * size.units) * sizeof(float);
}

}  // namespace adanet
