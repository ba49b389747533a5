#pragma once

#include <mutex>

#include "adanet/system/temporary_folder.h"
#include "estimator/store/run_store.h"

namespace adanet {

/// For a search that has no run folder. The spec's debug rules apply, but no tensor is saved. Only a builder that asks
/// for its `assets` makes a file, in a temporary folder.
class NoStore : public RunStore {
 public:
  void open(const SearchParts& parts) override;

 protected:
  JobServices services_for(const Spec& spec);

 private:
  std::filesystem::path assets();

  std::mutex mutex_;
  std::optional<TemporaryFolder> assets_;
};

}  // namespace adanet
