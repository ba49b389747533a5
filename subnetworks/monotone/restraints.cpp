#include "subnetworks/monotone/restraints.h"

#include "adanet/kernels/elementwise.h"

namespace adanet {
namespace {

constexpr const char* lowest_note = "/lowest allowed";
constexpr const char* highest_note = "/highest allowed";
constexpr const char* rising_note = "/rising stretches";

void add_note(Graph& graph, const std::string& path, Floats values) {
  const Shape shape{{values.size()}};
  graph.parameter(path, shape, std::move(values), {.trainable = false});
}

/// As one row, or empty if there is none.
View numbers_named(const Graph& graph, const std::string& name) {
  const auto found = graph.parameters().find(name);
  if (found == graph.parameters().end()) return {};
  return {found->second.values->data(), 1, found->second.values->size()};
}

}  // namespace

void keep_between(Graph& graph, const std::string& path, Floats lowest, Floats highest) {
  add_note(graph, path + lowest_note, std::move(lowest));
  add_note(graph, path + highest_note, std::move(highest));
}

void keep_rising(Graph& graph, const std::string& path, std::span<const RowRange> stretches) {
  Floats pairs;
  for (const auto [first, count] : stretches)
    pairs.insert(pairs.end(), {static_cast<float>(first), static_cast<float>(count)});
  if (!pairs.empty()) add_note(graph, path + rising_note, std::move(pairs));
}

Restraints::Restraints(const Graph& graph) {
  for (const auto& [name, parameter] : graph.parameters()) {
    if (const View lowest = numbers_named(graph, name + lowest_note); !lowest.empty())
      boxes_.push_back({numbers_named(graph, name), lowest, numbers_named(graph, name + highest_note)});
    const std::span<const float> pairs = numbers_named(graph, name + rising_note).flat();
    for (std::size_t i = 0; i < pairs.size(); i += 2) {
      const View table{parameter.values->data(), parameter.shape.dimensions[0], parameter.shape.dimensions[1]};
      stretches_.push_back(table.slice(static_cast<std::size_t>(pairs[i]), static_cast<std::size_t>(pairs[i + 1])));
      pools_.reserve(stretches_.back().rows);
    }
  }
}

void Restraints::enforce() {
  for (const auto& [values, lowest, highest] : boxes_) {
    kernels::combine(kernels::Arithmetic::maximum, values, lowest, values);
    kernels::combine(kernels::Arithmetic::minimum, values, highest, values);
  }
  for (const View stretch : stretches_) {
    for (std::size_t column = 0; column < stretch.columns; ++column) make_rise(stretch, column);
  }
}

// Isotonic regression, by pooling adjacent violators.
void Restraints::make_rise(View stretch, std::size_t column) {
  pools_.clear();
  for (std::size_t row = 0; row < stretch.rows; ++row) {
    Pool pool{stretch(row, column), 1};
    for (; !pools_.empty() && pools_.back().mean > pool.mean; pools_.pop_back()) {
      const Pool& before = pools_.back();
      pool.count += before.count;
      pool.mean += (before.mean - pool.mean) * static_cast<float>(before.count) / static_cast<float>(pool.count);
    }
    pools_.push_back(pool);
  }
  for (std::size_t row = 0; const auto [mean, count] : pools_) {
    for (std::size_t i = 0; i < count; ++i) stretch(row++, column) = mean;
  }
}

}  // namespace adanet
