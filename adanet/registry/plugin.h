#pragma once

#include <cstdint>
#include "adanet/registry/registry.h"

#pragma GCC visibility push(default)
namespace adanet {

/// Raised whenever a plugin or C++ program built against earlier headers would no longer be safe to run.
inline constexpr std::uint32_t plugin_abi_version = 3;

/// What a plugin's entry point returns. The version comes first in every release, and is read before anything else.
struct PluginEntry {
  std::uint32_t abi_version = plugin_abi_version;
  void (*add_types)(Registry&) = nullptr;
};

/// Loads a shared library and lets it register its types. It is never unloaded. A library that is missing, has no
/// entry point, was built for another ABI or registers a name that is taken is an InputError.
void load_plugin(const std::string& library, Registry& registry);

}  // namespace adanet
#pragma GCC visibility pop

/// Defines a plugin's entry point. Follow it with a body that registers types:
///
///   ADANET_PLUGIN(registry) { registry.add<adanet::Builder, Gated, GatedOptions>("gated", "A gated layer."); }
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a parameter's name
#define ADANET_PLUGIN(registry)                                                               \
  static void adanet_add_types(::adanet::Registry&);                                          \
  extern "C" [[gnu::visibility("default")]] const ::adanet::PluginEntry* adanet_plugin() {    \
    static const ::adanet::PluginEntry entry{::adanet::plugin_abi_version, adanet_add_types}; \
    return &entry;                                                                            \
  }                                                                                           \
  static void adanet_add_types(::adanet::Registry& registry)
// NOLINTEND(bugprone-macro-parentheses)
