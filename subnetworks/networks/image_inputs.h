#pragma once

#include "subnetworks/builder.h"

#pragma GCC visibility push(default)
namespace adanet {

/// Throws an InputError if the features are not images.
const ImageShape& image_of(const Schema& schema);

/// The features as images of shape [N, height, width, channels]. Throws an InputError if they are not images.
/// With `standardized`, each channel has a mean of 0 and a deviation of 1 on the fold's training rows.
Value image_inputs(const BuildContext& context, bool standardized = true);

}  // namespace adanet
#pragma GCC visibility pop
