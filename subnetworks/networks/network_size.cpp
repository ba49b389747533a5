#include "subnetworks/networks/network_size.h"

#include <fmt/format.h>

#include "adanet/base/error.h"
#include "adanet/graph/limits.h"

namespace adanet {

void NetworkSize::add_dense_layers(std::span<const int> hidden, std::size_t logits) {
  for (const int next : hidden) {
    parameters += width * next;
    width = next;
    units += next;
  }
  parameters += width * static_cast<double>(logits);
}

Problems NetworkSize::check() const {
  if (parameters <= most_trainable_numbers) return {};
  return {fmt::format("the network has at least {:.0f} parameters, and the limit is {}; make it narrower", parameters,
                      most_trainable_numbers)};
}

void NetworkSize::require_within_limit(const std::string& candidate) const {
  if (const Problems problems = check(); !problems.empty()) {
    throw InputError(fmt::format("{}: on this data {}", candidate, problems.front()));
  }
}

Problems check_depth(const char* option, std::span<const int> widths, std::size_t most, const char* parts) {
  if (widths.size() <= most) return {};
  return {fmt::format("`{}` lists {} {}, and the limit is {}", option, widths.size(), parts, most)};
}

}  // namespace adanet
