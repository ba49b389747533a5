#include "adanet/graph/module.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "adanet/graph/copier.h"
#include "adanet/graph/op.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

void check_shape(const std::string& path, const Parameter& wanted, const Parameter& given) {
  if (wanted.shape == given.shape) return;
  throw GraphError(fmt::format("the parameter {} has the shape {}, but its stored values have {}", in_quotes(path),
                               wanted.shape.to_string(), given.shape.to_string()));
}

void replace_values(Parameters& store, const std::shared_ptr<Floats>& fresh, const std::shared_ptr<Floats>& stored) {
  for (auto& [path, parameter] : store) {
    if (parameter.values == fresh) parameter.values = stored;
  }
}

}  // namespace

void assign(const Parameters& target, const Parameters& source) {
  for (const auto& [path, parameter] : target) {
    const auto found = source.find(path);
    if (found == source.end()) throw GraphError(fmt::format("the parameter {} is missing", in_quotes(path)));
    check_shape(path, parameter, found->second);
  }
  for (const auto& [path, parameter] : source) {
    if (!target.contains(path)) throw GraphError(fmt::format("the parameter {} is unknown", in_quotes(path)));
  }
  // In place, because executors point at the values.
  for (const auto& [path, parameter] : target) {
    const auto& values = source.at(path).values;
    if (values != parameter.values) std::ranges::copy(*values, parameter.values->begin());
  }
}

Module::Module(std::string name, std::uint64_t seed, std::shared_ptr<Parameters> store)
    : name_(std::move(name)), seed_(seed), store_(std::move(store)) {
  require(!name_.empty() && store_ != nullptr, "a module needs a name and a store");
  is_preloaded_ = !parameters().empty();
}

void Module::load(const Parameters& source) const {
  const Parameters made = parameters();
  if (made.empty()) {
    throw GraphError(fmt::format(
        "the module {} has no parameters to load into; call it first, or construct it with a store", in_quotes(name_)));
  }
  assign(made, own(source));
}

Parameters Module::own(const Parameters& all) const {
  Parameters found = all;
  std::erase_if(found, [prefix = name_ + '/'](const auto& entry) { return !entry.first.starts_with(prefix); });
  return found;
}

// The body is recorded in a graph of its own, where each path is new. That is then copied into the caller's graph with
// the stored values in place of the fresh ones.
Values Module::scoped(const Values& inputs, const Function& body) const {
  require(!inputs.empty(), "a module needs an input, which tells it its graph");
  Graph& caller = inputs.front().graph();
  Graph local(name_ + '/', caller.random_for(name_).fork(seed_));
  Values stand_ins;
  for (const Value& input : inputs) {
    stand_ins.push_back(local.input(fmt::format("{}/input_{}", name_, stand_ins.size()), input.shape()));
  }
  const Values results = body(stand_ins);

  for (const auto& [path, fresh] : local.parameters()) {
    if (const auto stored = store_->find(path); stored != store_->end()) {
      check_shape(path, fresh, stored->second);
    } else if (is_preloaded_) {
      throw GraphError(fmt::format("the parameter {} is missing from the store", in_quotes(path)));
    }
  }
  Copier copier(local, caller);
  for (std::size_t i = 0; i < inputs.size(); ++i) copier.replace(stand_ins[i].id(), inputs[i]);
  for (NodeId id = 0; id < local.nodes().size(); ++id) {
    const Node& node = local.node(id);
    if (node.kind != Node::Kind::parameter) continue;
    Parameter parameter = local.parameter(id);
    const auto stored = store_->try_emplace(node.name, parameter).first->second.values;
    // A submodule that made these values takes the stored ones too, for when it is called by itself.
    for (const auto& inner : local.module_stores_) replace_values(*inner, parameter.values, stored);
    parameter.values = stored;
    copier.replace(id, caller.share(node.name, parameter));
  }
  caller.module_stores_.merge(local.module_stores_);
  caller.module_stores_.insert(store_);
  Values outputs;
  for (const Value& result : results) {
    require(&result.graph() == &local, "a module's body returned a value from outside it");
    outputs.push_back(copier.copy(result.id()));
  }
  return outputs;
}

Value Module::scoped(Value input, const std::function<Value(Value)>& body) const {
  return scoped(Values{input}, [&](const Values& inputs) { return Values{body(inputs.front())}; }).front();
}

}  // namespace adanet
