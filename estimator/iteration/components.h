#pragma once

#include <memory>
#include <vector>
#include "estimator/spec/spec.h"

namespace adanet {

/// The parts that a search is put together from.
struct Components {
  std::shared_ptr<const Generator> generator;
  std::vector<std::shared_ptr<const Strategy>> strategies;
  std::vector<std::shared_ptr<const Ensembler>> ensemblers;
  std::vector<std::shared_ptr<const HookMaker>> hooks;

  bool needs_library() const;
  bool needs_last_layers() const;

  /// Throws an InputError if a part cannot be used on the problem.
  void check(const Problem& problem) const;
};

Components make_components(const Spec& spec, const Registry& registry);

}  // namespace adanet
