#pragma once

#include <stdexcept>
#include <string>

namespace adanet {
class Registry;
}

inline void expect(bool holds, const std::string& what) {
  if (!holds) throw std::logic_error("it is not so that " + what);
}

void use_graphs();
/// The model predicts x₀ + x₁.
void use_serving(const std::string& model_path);
void add_parts(adanet::Registry& registry);
