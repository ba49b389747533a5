#include "adanet/options/plugin.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "adanet/base/error.h"

namespace adanet {
namespace {

constexpr const char* entry_point = "adanet_plugin";

const PluginEntry& open(const std::string& library) {
  // The loader would look for a bare name only among the system's libraries.
  std::error_code ignored;
  const bool is_here = std::filesystem::exists(library, ignored);
  void* handle =
      dlopen((is_here ? std::filesystem::absolute(library).string() : library).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw InputError(dlerror());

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
  } catch (const std::exception& error) {
    throw InputError(fmt::format("cannot load the plugin {}: {}", library, error.what()));
  }
}

}  // namespace adanet
