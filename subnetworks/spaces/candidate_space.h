#pragma once

#include "adanet/registry/registry.h"
#include "subnetworks/report.h"
#include "subnetworks/spaces/search_space.h"
#include "subnetworks/spaces/trial_builder.h"

namespace adanet {

/// One of a spec's `candidates`, whose options may be ranges. Its trials are builders with a value for each.
class CandidateSpace {
 public:
  /// Throws an InputError if the builder accepts none of the values that were tried.
  CandidateSpace(std::string name, Setting space, std::shared_ptr<const Registry> registry);

  const std::string& name() const { return name_; }
  const Setting& space() const { return space_; }
  bool has_ranges() const;
  /// The options to try first: as near the middle of every range as the builder accepts.
  const Setting& first_options() const { return first_options_; }

  /// The same candidate, with a range round each number that the user left at its default. It keeps its first options.
  CandidateSpace widened() const;

  /// Every option of the builder. Nothing if it refuses these values together.
  std::optional<Setting> options_at(const Chooser& choose) const;
  /// A trial's, as `options_at` gave them.
  Setting options_of(const Report& report) const;
  /// Where a report's options lie, if it is of one of this candidate's trials.
  std::optional<Point> locate(const Report& report) const;
  std::shared_ptr<const Builder> trial(Setting options, std::size_t number, const TrialLimits& limits) const;

  /// Throws an InputError if a candidate without ranges cannot be used on the problem.
  void check(const Problem& problem) const;

 private:
  Setting complete(const Setting& options) const;
  std::shared_ptr<const Builder> make(const Setting& options) const;

  std::string name_;
  Setting space_;
  std::shared_ptr<const Registry> registry_;
  Setting first_options_;
};

/// Each is named by its `name`, or else as its type. A name that is taken gets a number.
std::vector<CandidateSpace> candidate_spaces(std::span<const Choice<Builder>> candidates, const Registry& registry);

}  // namespace adanet
