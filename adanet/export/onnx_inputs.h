#pragma once

#include "adanet/data/schema.h"
#include "adanet/export/onnx_file.h"

namespace adanet {

/// Declares an input for each raw column, or one for an image, and encodes them as `Encoder` does. Returns the tensor
/// of features.
std::string lower_inputs(const Schema& schema, OnnxFile& onnx);

}  // namespace adanet
