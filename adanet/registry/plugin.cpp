#include "adanet/registry/plugin.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "adanet/base/error.h"
#include "adanet/base/thrown.h"

namespace adanet {
namespace {

constexpr const char* entry_point = "adanet_plugin";

const PluginEntry& open(const std::string& library) {
  // The loader knows a library by the name that it was given, and the working folder may have changed since.
  const bool is_path = library.find('/') != std::string::npos;
  const std::string name = is_path ? std::filesystem::absolute(library).string() : library;
  void* handle = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) {
    throw InputError(dlerror() + (is_path ? "" : "; for a file in the working folder, write ./" + library));
  }

  const auto describe = reinterpret_cast<const PluginEntry* (*)()>(dlsym(handle, entry_point));
  const PluginEntry* entry = describe == nullptr ? nullptr : describe();
  if (entry == nullptr)
    throw InputError(fmt::format("it has no entry point `{}`; define one with ADANET_PLUGIN", entry_point));
  if (entry->abi_version != plugin_abi_version) {
    throw InputError(fmt::format("it was built for plugin ABI {}, and this adanet has ABI {}; rebuild it",
                                 entry->abi_version, plugin_abi_version));
  }
  return *entry;
}

}  // namespace

void load_plugin(const std::string& library, Registry& registry) {
  try {
    const PluginEntry& entry = open(library);
    if (std::ranges::find(registry.plugins_, &entry) != registry.plugins_.end()) return;
    registry.plugins_.push_back(&entry);
    entry.add_types(registry);
  } catch (...) {
    throw InputError(fmt::format("cannot load the plugin {}: {}", library, thrown_message()));
  }
}

}  // namespace adanet
