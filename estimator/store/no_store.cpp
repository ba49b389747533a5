#include "estimator/store/no_store.h"

#include "subnetworks/job/debug_hook.h"

namespace adanet {

void NoStore::open(const SearchParts& parts) {
  parts.estimator.set_environment({.services = services_for(parts.spec)});
}

JobServices NoStore::services_for(const Spec& spec) {
  JobServices services{.assets = [this] { return assets(); }};
  if (spec.debug) services.hooks.push_back(std::make_shared<DebugHook>(*spec.debug, ""));
  return services;
}

std::filesystem::path NoStore::assets() {
  const std::scoped_lock lock(mutex_);
  if (!assets_) assets_.emplace();
  return assets_->path();
}

}  // namespace adanet
