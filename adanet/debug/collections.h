#pragma once

#include <string>
#include <vector>

#include "adanet/debug/config.h"
#include "adanet/debug/pattern.h"
#include "adanet/debug/store.h"

namespace adanet::debug {

/// A group of tensors to save, with all its patterns and with the hook's settings filled in.
struct Collection {
  std::string name;
  std::vector<std::string> expressions;
  std::vector<Pattern> patterns;
  Schedule train;
  Schedule eval;
  /// With none, tensors are saved whole.
  std::vector<Reduction> reductions;

  bool matches(const std::string& tensor) const;
  bool is_due(Mode mode, std::int64_t mode_step) const;
};

/// The built-in collections, and those that the configuration adds.
std::vector<std::string> known_names(const Config& config);
/// Those that it asks to save. A name may repeat, or be unknown.
std::vector<std::string> included_names(const Config& config);

/// In the order of their names. The configuration must have passed its checks.
std::vector<Collection> included_collections(const Config& config);

}  // namespace adanet::debug
