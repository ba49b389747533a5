// Prints the most float32 GFLOPS that one core reaches, with every operand in a register, for training_step.py.

#include <fmt/format.h>

#include "adanet/base/clock.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "benchmarks/peak_rate.cpp"
#include <hwy/foreach_target.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

double peak_gigaflops() {
  constexpr int rounds = 20'000'000;
  // Enough sums that none waits for its last result. The compiler must not know their values.
  std::array<Vector, 12> sums{};
  volatile float unknown = 0.5F;
  for (Vector& sum : sums) sum = splat(unknown);
  const Vector factor = splat(unknown);
  const Stopwatch watch;
  for (int round = 0; round < rounds; ++round) {
    for (Vector& sum : sums) sum = hn::MulAdd(sum, factor, factor);
  }
  for (const Vector& sum : sums) unknown = sum_of_lanes(sum);
  return 2e-9 * rounds * static_cast<double>(sums.size() * lanes) / watch.seconds();
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(peak_gigaflops);

double peak_gigaflops() { return HWY_DYNAMIC_DISPATCH(peak_gigaflops)(); }

}  // namespace adanet::kernels

int main() try {
  fmt::print("{}\n", adanet::kernels::peak_gigaflops());
  return 0;
} catch (const std::exception&) {
  return 2;
}
#endif
