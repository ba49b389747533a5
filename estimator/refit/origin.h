#pragma once

#include <cstdint>
#include <string>

#include "adanet/base/setting.h"

namespace adanet {

/// How a member was trained by the search that chose it. A refit hands this on in its own reports, so that the next
/// refit needs no earlier folder.
struct Origin {
  /// The name of that attribute.
  static constexpr const char* key = "origin";

  Setting generator;
  std::string builder_name;
  std::size_t iteration = 0;
  std::size_t rows = 0;
  std::int64_t steps = 0;
  /// By the clock or a hook, where its own options would have let it go on.
  bool was_cut_short = false;

  Setting describe() const;
  static Origin read(const Setting& description);
};

}  // namespace adanet
