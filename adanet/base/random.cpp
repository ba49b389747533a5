#include "adanet/base/random.h"

#include <cmath>
#include <numbers>

namespace adanet {

Random Random::fork(std::uint64_t key) const {
  const std::uint64_t position = Random(state_ ^ 0xD1B54A32D192ED03U).bits();
  return Random(Random(position + Random(key).bits()).bits());
}

Random Random::fork(std::string_view key) const {
  Random forked = fork(key.size());
  for (const char letter : key) forked = forked.fork(static_cast<unsigned char>(letter));
  return forked;
}

double Random::log_uniform(double low, double high) { return std::exp(uniform(std::log(low), std::log(high))); }

double Random::normal() {
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

}  // namespace adanet
