#include "adanet/registry/registry.h"

#include <fmt/format.h>

#include "adanet/base/error.h"
#include "adanet/registry/resolve.h"

namespace adanet {

const Registry::Entry* Registry::find(std::string_view kind, std::string_view type) const {
  for (const Entry& entry : entries_) {
    if (entry.kind == kind && entry.type == type) return &entry;
  }
  return nullptr;
}

std::vector<std::string> Registry::types(std::string_view kind) const {
  std::vector<std::string> names;
  for (const Entry& entry : entries_) {
    if (entry.kind == kind) names.push_back(entry.type);
  }
  return names;
}

void Registry::insert(Entry entry) {
  if (find(entry.kind, entry.type) != nullptr) {
    throw InputError(fmt::format("the {} '{}' is registered twice", entry.kind, entry.type));
  }
  entries_.push_back(std::move(entry));
}

std::shared_ptr<const void> Registry::make(const std::string& kind, const Setting& setting) const {
  const Setting values = resolve_component(setting, kind, *this);
  return find(kind, values["type"].text())->make(values, *this);
}

}  // namespace adanet
