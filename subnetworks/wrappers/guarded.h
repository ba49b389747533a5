#pragma once

// A builder that throws loses only its own candidate. Its jobs see to that for what they call. This file does for its
// making and its name, which the whole search asks for.

#include <functional>
#include <span>
#include <string>

#include "subnetworks/generator.h"

namespace adanet {

struct BuilderSource {
  /// What to call the candidate if it cannot say. A number is added where that name is taken.
  std::string label;
  std::function<std::shared_ptr<const Builder>()> make;
};

/// Builders whose `name` never throws. One that could not be made or named fails when it trains. Throws an InputError
/// if a constructor does, since that refuses the user's options, or if a name will not do.
Builders guarded_builders(std::span<const BuilderSource> sources);

/// The same for builders that have been made.
Builders guarded_builders(const Builders& builders);

/// `Builder::check` and that of `data.monotone`, of which only an InputError gets through.
void check_before_training(const Builder& builder, const Problem& problem);

}  // namespace adanet
