#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <typeindex>
#include <utility>

namespace adanet {

/// Values that many jobs need and only one should compute, such as column statistics and bins.
class SharedCache {
 public:
  /// The value of this type and key, made on first use. Other callers wait for it; if `make` throws, the next tries.
  /// The value must depend on the key alone, never on which job asked first.
  template <class T, class Make>
  const T& get(const std::string& key, const Make& make) {
    Slot& slot = find(typeid(T), key);
    const std::scoped_lock lock(slot.mutex);
    if (!slot.value) slot.value = std::make_shared<const T>(make());
    return *static_cast<const T*>(slot.value.get());
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::shared_ptr<const void> value;
  };

  Slot& find(std::type_index type, const std::string& key) {
    const std::scoped_lock lock(mutex_);
    return slots_[{type, key}];
  }

  std::mutex mutex_;
  std::map<std::pair<std::type_index, std::string>, Slot> slots_;
};

}  // namespace adanet
