#include "estimator/store/no_store.h"

#include "subnetworks/job/debug_hook.h"

namespace adanet {

void NoStore::open(const SearchParts& parts) {
  JobServices services{.assets = [this] { return assets(); }};
  if (parts.spec.debug) services.hooks.push_back(std::make_shared<DebugHook>(*parts.spec.debug, ""));
  parts.estimator.set_environment({.services = std::move(services)});
}

std::filesystem::path NoStore::assets() {
  const std::scoped_lock lock(mutex_);
  if (!assets_) assets_.emplace();
  return assets_->path();
}

}  // namespace adanet
