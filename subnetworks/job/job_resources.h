#pragma once

// The side of a job that builders reach only through their context.

#include <filesystem>
#include <functional>
#include <limits>

#include "subnetworks/builder.h"

namespace adanet {

/// The inputs beside `features_input` that a loss may read.
inline constexpr const char* labels_input = "labels";
inline constexpr const char* weights_input = "weights";

/// Any part may be left unset.
struct JobResources {
  /// What may be spent on keeping frozen members' outputs for the training rows.
  std::size_t cache_bytes = std::numeric_limits<std::size_t>::max();
  const std::int64_t* step = nullptr;
  SummarySink* summaries = nullptr;
  std::function<std::filesystem::path()> assets;
  std::function<void(const std::string&)> warn;
};

inline const JobResources& resources_of(const BuildContext::Job& job) {
  static const JobResources none;
  return job.resources == nullptr ? none : *job.resources;
}

}  // namespace adanet
