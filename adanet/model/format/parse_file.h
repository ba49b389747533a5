#pragma once

#include "adanet/base/error.h"
#include "adanet/system/files.h"

namespace adanet {

/// What `parse` makes of a file's bytes. Its errors get the file's name.
template <class Result>
Result parse_file(const std::filesystem::path& path, Result (*parse)(std::string_view)) {
  const std::string bytes = read_file(path);
  try {
    return parse(bytes);
  } catch (const InputError& error) {
    throw InputError(path.string() + ": " + error.what());
  }
}

}  // namespace adanet
