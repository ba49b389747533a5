#pragma once

#include <utility>

#include "adanet/data/arrow/abi.h"

namespace adanet {

/// One of Arrow's C structs, which is released with this unless a consumer has taken it.
template <class Struct>
class Owned {
 public:
  /// Empty, for a producer to fill.
  Owned() = default;
  /// Takes it over, and marks the original as released.
  explicit Owned(Struct& original) : value_(std::exchange(original, {})) {}
  Owned(Owned&& other) noexcept : Owned(other.value_) {}
  Owned& operator=(Owned other) noexcept {
    std::swap(value_, other.value_);
    return *this;
  }
  ~Owned() {
    if (value_.release != nullptr) value_.release(&value_);
  }

  Struct* get() { return &value_; }
  Struct* operator->() { return &value_; }
  const Struct& operator*() const { return value_; }

 private:
  Struct value_{};
};

using ArrowStream = Owned<ArrowArrayStream>;

}  // namespace adanet
