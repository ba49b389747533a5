#include "subnetworks/members/model_size.h"

#include <ranges>

#include "adanet/graph/op.h"

namespace adanet {
namespace {

template <class T>
std::size_t bytes_of(const T& value) {
  if constexpr (std::ranges::contiguous_range<T>) {
    return std::span(value).size_bytes();
  } else {
    return sizeof(value);
  }
}

std::size_t table_bytes(const Attributes& attributes) {
  std::size_t bytes = 0;
  for (const auto& [name, attribute] : attributes.all()) {
    bytes += std::visit([](const auto& value) { return bytes_of(value); }, attribute);
  }
  return bytes;
}

}  // namespace

std::size_t model_bytes(const FrozenSubnetwork& subnetwork) {
  std::size_t bytes = 0;
  for (const FoldModel& fold : subnetwork.folds) {
    for (const auto& [name, parameter] : fold.graph.parameters()) bytes += bytes_of(*parameter.values);
    for (const Node& node : fold.graph.nodes()) bytes += node.op ? table_bytes(node.op->attributes()) : 0;
  }
  return bytes;
}

}  // namespace adanet
