#include "subnetworks/problem.h"

#include "adanet/base/shared_cache.h"

namespace adanet {

SharedCachePointer make_shared_cache() {
  return {std::make_unique<SharedCache>().release(),
          [](SharedCache* cache) { std::default_delete<SharedCache>()(cache); }};
}

}  // namespace adanet
