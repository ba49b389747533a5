#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "adanet/model/model.h"

#pragma GCC visibility push(default)
namespace adanet {

inline constexpr const char* model_file_name = "model.adanet";

std::string serialize_model(const Model& model);
/// Throws an InputError for bytes that are not a model, are damaged or are of a newer format.
Model parse_model(std::string_view bytes);

void save_model(const Model& model, const std::filesystem::path& path);
/// `path` is a model file, or a run folder that holds one.
Model load_model(const std::filesystem::path& path);

}  // namespace adanet
#pragma GCC visibility pop
