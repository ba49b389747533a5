#pragma once

#include <functional>
#include <limits>
#include <memory>

#include "subnetworks/builder.h"

namespace adanet::testing {

/// A candidate that does as a test says. Its logit is features · coefficients.
struct Script {
  struct Step {
    std::size_t fold = 0;
    Progress progress;
    std::span<float> coefficients;
  };

  std::string name = "scripted";
  Floats coefficients{1, 1, 0};
  double complexity = 0;
  Stopping stopping{.default_steps = 3};
  std::int64_t exhausted_after = std::numeric_limits<std::int64_t>::max();
  double job_bytes = 0;
  std::vector<std::shared_ptr<Hook>> hooks;
  std::vector<std::shared_ptr<Hook>> chief_hooks;
  /// Returns the step's loss.
  std::function<double(const Step&)> on_step = [](const Step& /*step*/) { return 0.0; };
};

std::shared_ptr<const Builder> scripted(Script script);

}  // namespace adanet::testing
