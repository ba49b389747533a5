#pragma once

#include <filesystem>
#include <initializer_list>

#include "adanet/data/files/table_files.h"
#include "adanet/model/model_file.h"

namespace adanet::cli {

/// Throws an InputError if `output` is one of the inputs, or the model of one that is a run folder.
inline void protect_inputs(const std::filesystem::path& output, std::initializer_list<std::filesystem::path> inputs) {
  for (const std::filesystem::path& input : inputs) {
    std::vector<std::string> files = files_of(input);
    files.push_back(input / model_file_name);
    for (const std::string& file : files) {
      if (std::error_code absent; std::filesystem::equivalent(output, file, absent)) {
        throw InputError("--output would replace " + file + "; choose another name");
      }
    }
  }
}

}  // namespace adanet::cli
