#pragma once

#include <filesystem>
#include <initializer_list>

#include "adanet/model/model_file.h"

namespace adanet::cli {

/// Throws an InputError if `output` is one of the inputs, or the model of one that is a run folder.
inline void protect_inputs(const std::filesystem::path& output, std::initializer_list<std::filesystem::path> inputs) {
  for (const std::filesystem::path& input : inputs) {
    for (const std::filesystem::path& file : {input, input / model_file_name}) {
      if (std::error_code absent; std::filesystem::equivalent(output, file, absent)) {
        throw InputError("--output would replace " + file.string() + "; choose another name");
      }
    }
  }
}

}  // namespace adanet::cli
