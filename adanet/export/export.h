#pragma once

#include <filesystem>

#include "adanet/model/model.h"

namespace adanet {

/// Writes the format that the extension names: .onnx, .safetensors, .dot or .adanet. A refusal is an InputError, and
/// leaves any file at `path` as it was.
void export_model(const Model& model, const std::filesystem::path& path);

}  // namespace adanet
