#include "tests/support/allocations.h"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t allocations = 0;

void* allocate(std::size_t bytes, std::align_val_t alignment = std::align_val_t{alignof(std::max_align_t)}) noexcept {
  ++allocations;
  void* block = nullptr;
  return posix_memalign(&block, std::max(static_cast<std::size_t>(alignment), sizeof(void*)), bytes) == 0 ? block
                                                                                                          : nullptr;
}

void* or_throw(void* block) { return block != nullptr ? block : throw std::bad_alloc(); }

}  // namespace

std::size_t adanet::testing::allocations_so_far() { return allocations; }

// The standard library's array forms call these.
void* operator new(std::size_t bytes) { return or_throw(allocate(bytes)); }
void* operator new(std::size_t bytes, std::align_val_t alignment) { return or_throw(allocate(bytes, alignment)); }
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept { return allocate(bytes); }
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept { std::free(block); }
