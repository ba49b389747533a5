#pragma once

// What the writer and the readers of `lineage.json` agree on.

#include <array>
#include <cstdint>

namespace adanet {

inline constexpr std::int64_t lineage_format_version = 1;

inline constexpr std::array lineage_groups{"algorithm", "hyper_parameters", "train_dataset", "valid_dataset",
                                           "model",     "metric",           "user_defined"};

enum class RunStatus : std::uint8_t { running, finished, failed, interrupted };
constexpr std::array<const char*, 4> names_of(RunStatus /*any*/) {
  return {"running", "finished", "failed", "interrupted"};
}

}  // namespace adanet
