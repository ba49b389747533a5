#pragma once

#include "adanet/registry/registry.h"

namespace adanet {

/// What the user wrote, checked against its declaration, with text turned into the declared types and every default
/// filled in. Throws one InputError that lists every fault with its place and key.
Setting resolve(const Setting& written, const Option& option, const Registry& registry);

/// The same for a type of this kind and its options. Messages call it `name`, or else by its kind.
Setting resolve_component(const Setting& written, const std::string& kind, const Registry& registry,
                          const std::string& name = "");

/// The same for a whole struct of options.
template <Declared T>
T resolve(const Setting& written, const Registry& registry) {
  return from_setting<T>(resolve(written, {.form = Option::Form::section, .section = section_of<T>()}, registry));
}

}  // namespace adanet
