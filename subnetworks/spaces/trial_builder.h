#pragma once

#include "subnetworks/builder.h"

namespace adanet {

struct TrialLimits {
  /// For each job.
  std::optional<double> seconds;
  /// See `Builder::loss_to_beat`. The first fold also stops as soon as it can no longer get there.
  std::optional<double> loss_to_beat;
};

/// "<candidate>_trial_<number>".
std::string trial_name(const std::string& candidate, std::size_t number);
/// The candidate in a trial's name. Empty for any other name.
std::string_view candidate_of(std::string_view name);

/// `builder` under another name, which reports these options whatever it would itself.
std::shared_ptr<const Builder> make_trial(std::shared_ptr<const Builder> builder, std::string name, Setting options,
                                          const TrialLimits& limits);

}  // namespace adanet
