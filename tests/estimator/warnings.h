#pragma once

#include <string>

#include "estimator/iteration/observer.h"

namespace adanet::testing {

/// Keeps a search's warnings, a line each.
struct Warnings final : Observer {
  std::string text;
  void on_warning(const std::string& message) override { text += message + '\n'; }
};

}  // namespace adanet::testing
