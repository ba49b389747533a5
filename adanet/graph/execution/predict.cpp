#include "adanet/graph/execution/predict.h"

#include <algorithm>
#include <atomic>

#include "adanet/base/parallel.h"
#include "adanet/graph/executor.h"
#include "adanet/graph/op.h"

namespace adanet {

std::size_t block_rows(const Graph& graph, NodeId output) {
  constexpr std::size_t most_floats = std::size_t{1} << 26U;
  return std::clamp<std::size_t>(most_floats / (floats_per_row(graph, {&output, 1}) + 1), 1, 256);
}

std::size_t floats_per_row(const Graph& graph, std::span<const NodeId> outputs) {
  std::size_t floats = 0;
  for (const NodeId id : graph.needed_for(outputs)) {
    if (const Node& node = graph.node(id); node.op)
      floats += node.shape.size() + node.op->scratch_width(graph.input_shapes(id));
  }
  return floats;
}

Matrix predict(const Graph& graph, NodeId output, ConstView features) {
  return predict(graph, output, features, row_range(0, features.rows));
}

Matrix predict(const Graph& graph, NodeId output, ConstView features, std::span<const Row> rows, Deadline deadline) {
  const Shape& shape = graph.node(output).shape;
  if (!shape.batched) throw GraphError("predictions need a value for each row, not one of shape " + shape.to_string());
  const std::size_t block = std::clamp<std::size_t>(rows.size(), 1, block_rows(graph, output));
  const std::size_t blocks = (rows.size() + block - 1) / block;

  Matrix result = Matrix::unset(rows.size(), shape.size());
  std::atomic<std::size_t> next = 0;
  parallel_for(std::min(blocks, thread_count()), [&](std::size_t /*worker*/) {
    if (next >= blocks) return;
    Executor executor = Executor::for_prediction(graph, {&output, 1}, block);
    const auto input = executor.find_input(features_input);
    Matrix batch(block, features.columns);
    for (std::size_t index = next++; index < blocks; index = next++) {
      deadline.throw_if_passed();
      const std::size_t first = index * block;
      const std::size_t count = std::min(block, rows.size() - first);
      gather_rows(features, rows.subspan(first, count), batch);
      if (input) executor.bind(*input, batch.view().slice(0, count));
      executor.forward(count);
      std::ranges::copy(executor.value(output).flat(), result.row(first).begin());
    }
  });
  return result;
}

}  // namespace adanet
