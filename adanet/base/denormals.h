#pragma once

#include <cstdint>

namespace adanet {

/// While it lives, this thread treats denormal numbers as zero. Decaying optimizer moments reach them, and each one
/// costs a hundred cycles on some processors.
class FlushDenormals {
 public:
  /// Without `flushes` it does the opposite, for a call back to code that expects the usual arithmetic.
  explicit FlushDenormals(bool flushes = true) { write_mode(flushes ? saved_ | flush_bits : saved_ & ~flush_bits); }
  ~FlushDenormals() { write_mode(saved_); }
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;

 private:
#if defined(__x86_64__)
  static constexpr std::uint64_t flush_bits = 0x8040;  // MXCSR's flush-to-zero and denormals-are-zero
  static std::uint64_t read_mode() { return __builtin_ia32_stmxcsr(); }
  static void write_mode(std::uint64_t mode) { __builtin_ia32_ldmxcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
  static constexpr std::uint64_t flush_bits = 1U << 24U;  // FPCR's flush-to-zero
  static std::uint64_t read_mode() {
    std::uint64_t mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
  }
  static void write_mode(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#else
  static constexpr std::uint64_t flush_bits = 0;
  static std::uint64_t read_mode() { return 0; }
  static void write_mode(std::uint64_t /*mode*/) {}
#endif

  std::uint64_t saved_ = read_mode();
};

}  // namespace adanet
