#pragma once

#include <string>

#include "adanet/model/model.h"

namespace adanet {

/// The whole pipeline, from raw columns to predictions, as the bytes of an ONNX file. Throws an InputError that names
/// anything ONNX cannot express.
std::string to_onnx(const Model& model);

}  // namespace adanet
