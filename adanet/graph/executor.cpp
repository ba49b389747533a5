#include "adanet/graph/executor.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "adanet/kernels/arithmetic.h"

namespace adanet {
namespace {

bool has_batch(std::span<const Shape> shapes) { return std::ranges::any_of(shapes, &Shape::batched); }

// Whether each node is a trainable parameter, or passes a gradient back to one.
std::vector<bool> nodes_that_learn(const Graph& graph, NodeId loss, std::span<const NodeId> given) {
  std::vector<bool> learns(graph.nodes().size());
  for (const NodeId id : graph.needed_for({&loss, 1}, given)) {
    if (std::ranges::count(given, id) > 0) continue;
    const Node& node = graph.node(id);
    learns[id] = node.kind == Node::Kind::parameter && graph.parameter(id).learning.trainable;
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
      if (learns[node.inputs[i]] && node.op->differentiable(i)) learns[id] = true;
    }
  }
  return learns;
}

}  // namespace

Executor::Executor(const Graph& graph, std::span<const NodeId> outputs, std::size_t capacity,
                   std::span<const NodeId> given)
    : graph_(&graph), capacity_(capacity), rows_(capacity), slots_(graph.nodes().size()) {
  for (const NodeId id : graph.needed_for(outputs, given)) {
    const Node& node = graph.node(id);
    slots_[id] = {.value = layout(id), .batched = node.shape.batched};
    if (node.kind == Node::Kind::input || std::ranges::count(given, id) > 0) {
      inputs_.push_back(id);
    } else if (node.kind == Node::Kind::parameter) {
      slots_[id].value.data = graph.parameter(id).values->data();
    } else {
      const std::vector<Shape> shapes = graph.input_shapes(id);
      steps_.push_back({.op = node.op.get(),
                        .inputs = std::vector<ConstView>(shapes.size()),
                        .output = layout(id),
                        .scratch = {nullptr, has_batch(shapes) ? capacity : 1, node.op->scratch_width(shapes)},
                        .workspace = Floats(node.op->workspace_size(shapes)),
                        .shapes = shapes,
                        .id = id,
                        .sources = node.inputs,
                        .input_gradients = std::vector<View>(shapes.size())});
    }
  }
}

Executor Executor::for_prediction(const Graph& graph, std::span<const NodeId> outputs, std::size_t capacity) {
  Executor executor(graph, outputs, capacity, {});
  executor.plan_shared_buffers(outputs);
  return executor;
}

Executor Executor::for_training(const Graph& graph, NodeId loss, std::size_t capacity, std::span<const NodeId> given) {
  const Shape& shape = graph.node(loss).shape;
  if (shape.batched || shape.size() != 1) throw GraphError("a loss must be one number, not " + shape.to_string());
  Executor executor(graph, {&loss, 1}, capacity, given);
  for (Step& step : executor.steps_) {
    step.is_view = step.op->only_reshapes();
    if (step.is_view) {
      executor.slots_[step.id].value.data = executor.slots_[step.sources.front()].value.data;
      continue;
    }
    executor.slots_[step.id].value = step.output = executor.allocate(step.output);
    step.scratch = executor.allocate(step.scratch);
  }
  executor.plan_gradients(loss, given);
  return executor;
}

View Executor::layout(NodeId id) const {
  const Shape& shape = graph_->node(id).shape;
  if (shape.batched) return {nullptr, capacity_, shape.size()};
  const std::size_t rows = shape.dimensions.size() > 1 ? shape.dimensions.front() : 1;
  return {nullptr, rows, shape.size() / rows};
}

View Executor::allocate(View layout) {
  if (!layout.empty()) layout.data = buffers_.emplace_back(layout.size()).data();
  return layout;
}

View Executor::take(View layout, Idle& idle) {
  const auto found = idle.find(layout.size());
  if (found == idle.end()) return allocate(layout);
  layout.data = idle.extract(found).mapped();
  return layout;
}

void Executor::plan_shared_buffers(std::span<const NodeId> outputs) {
  std::vector<std::size_t> readers(slots_.size());
  for (const NodeId id : outputs) ++readers[id];
  for (const Step& step : steps_) {
    for (const NodeId input : step.sources) ++readers[input];
  }

  Idle idle;
  std::vector<View> written(slots_.size());
  for (Step& step : steps_) {
    slots_[step.id].value = written[step.id] = step.output = take(step.output, idle);
    step.scratch = take(step.scratch, idle);
    idle.emplace(step.scratch.size(), step.scratch.data);
    for (const NodeId input : step.sources) {
      if (--readers[input] == 0) idle.emplace(written[input].size(), written[input].data);
    }
  }
}

// Gradients that are done with give up their buffers, which keeps the backward pass within the cache.
void Executor::plan_input_gradients(Step& step, const std::vector<bool>& learns, Idle& idle) {
  const View own = slots_[step.id].gradient;
  for (std::size_t i = 0; i < step.inputs.size(); ++i) {
    const NodeId input = step.sources[i];
    if (!learns[input] || !step.op->differentiable(i)) continue;
    View& gradient = step.input_gradients[i] = layout(input);
    gradient.data = step.is_view ? own.data : take(gradient, idle).data;
    if (slots_[input].gradient.empty()) {
      slots_[input].gradient = gradient;
    } else {
      step.accumulated.push_back(i);
    }
  }
  for (const std::size_t i : step.accumulated)
    idle.emplace(step.input_gradients[i].size(), step.input_gradients[i].data);
  if (!step.is_view) idle.emplace(own.size(), own.data);
}

void Executor::plan_gradients(NodeId loss, std::span<const NodeId> given) {
  const std::vector<bool> learns = nodes_that_learn(*graph_, loss, given);
  if (!learns[loss]) throw GraphError("the loss depends on no trainable parameter");

  loss_ = loss;
  slots_[loss].gradient = allocate(layout(loss));
  Idle idle;
  for (Step& step : std::views::reverse(steps_)) {
    if (!slots_[step.id].gradient.empty()) plan_input_gradients(step, learns, idle);
  }
  for (NodeId id = 0; id < slots_.size(); ++id) {
    if (graph_->node(id).kind == Node::Kind::parameter && !slots_[id].gradient.empty()) trained_.push_back(id);
  }
}

std::optional<NodeId> Executor::find_input(std::string_view name) const {
  for (const NodeId id : inputs_) {
    if (graph_->node(id).name == name) return id;
  }
  return std::nullopt;
}

void Executor::bind(NodeId input, ConstView values) {
  if (values.columns != slots_.at(input).value.columns) {
    const Node& node = graph_->node(input);
    throw GraphError(fmt::format("the input '{}' has the shape {}, but was given {} columns", node.name,
                                 node.shape.to_string(), values.columns));
  }
  is_linked_ = is_linked_ && slots_[input].value.data == values.data && slots_[input].value.rows == values.rows;
  slots_[input].value = values;
}

void Executor::set_rows(std::size_t rows) {
  if (rows > capacity_) throw GraphError(fmt::format("{} rows exceed the executor's {}", rows, capacity_));
  rows_ = rows;
  is_linked_ = false;
  for (Step& step : steps_) {
    if (has_batch(step.shapes)) step.scratch.rows = rows;
    if (Slot& slot = slots_[step.id]; slot.batched) step.output.rows = slot.value.rows = slot.gradient.rows = rows;
    for (std::size_t i = 0; i < step.inputs.size(); ++i) {
      if (slots_[step.sources[i]].batched) step.input_gradients[i].rows = rows;
    }
  }
}

void Executor::link_inputs() {
  for (Step& step : steps_) {
    for (std::size_t i = 0; i < step.inputs.size(); ++i) step.inputs[i] = slots_[step.sources[i]].value;
    if (step.is_view) slots_[step.id].value.data = step.inputs.front().data;
  }
  is_linked_ = true;
}

void Executor::forward(std::size_t rows, TrainingStep* training) {
  for (const NodeId id : inputs_) {
    const Slot& slot = slots_[id];
    if (slot.value.data == nullptr || (slot.batched && slot.value.rows != rows)) {
      throw GraphError(fmt::format("the input '{}' is not bound to {} rows", graph_->node(id).name, rows));
    }
  }
  if (rows != rows_) set_rows(rows);
  if (!is_linked_) link_inputs();
  rounds_products_ = training != nullptr && training->rounds_products;
  for (Step& step : steps_) {
    if (step.is_view) continue;
    const Op& op = *step.op;
    const bool trains = training != nullptr && (!slots_[step.id].gradient.empty() || op.acts_only_in_training());
    op.forward({step.inputs, step.output, step.scratch, trains ? training : nullptr, step.workspace, step.shapes});
  }
}

void Executor::backward(float seed) {
  if (trained_.empty()) throw GraphError("this executor was made for prediction");
  slots_[loss_].gradient(0, 0) = seed;
  for (Step& step : std::views::reverse(steps_)) {
    const View gradient = slots_[step.id].gradient;
    if (gradient.empty()) continue;
    if (!step.is_view) {
      step.op->backward({step.inputs, step.output, step.scratch, gradient, step.input_gradients, step.workspace,
                         step.shapes, seed, rounds_products_});
    }
    for (const std::size_t i : step.accumulated) {
      kernels::add_scaled(1, step.input_gradients[i].flat(), slots_[step.sources[i]].gradient.flat());
    }
  }
}

}  // namespace adanet
