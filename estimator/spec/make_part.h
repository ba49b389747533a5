#pragma once

#include <fmt/format.h>

#include "adanet/base/thrown.h"
#include "adanet/registry/registry.h"

namespace adanet {

/// Whatever the part's constructor throws, the error names the part.
template <class Base>
std::shared_ptr<const Base> make_part(const Choice<Base>& choice, const Registry& registry) {
  try {
    return registry.make(choice);
  } catch (...) {
    rethrow_blaming(fmt::format("the {} '{}'", Base::kind, choice.setting["type"].to_string()));
  }
}

}  // namespace adanet
