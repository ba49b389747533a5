#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "adanet/graph/networks.h"

#pragma GCC visibility push(default)
namespace adanet {

/// Copies the values of `source` into `target`'s, so every graph that shares those sees them. A missing name, an
/// unknown name or a wrong shape is a GraphError that names the parameter and changes nothing.
void assign(const Parameters& target, const Parameters& source);

/// A part of a network that owns its parameters, so that all its calls, in any graph, use the same ones.
///
///     class Residual : public Module {
///      public:
///       using Module::Module;
///       Value operator()(Value input) const {
///         return scoped(input, [](Value x) { return x + dense(relu(dense(x, 16, "inner")), x.width(), "outer"); });
///       }
///     };
///
/// Parameters are made by the first call that uses them, at "<name>/<path>". They include those of the modules that it
/// calls, so a submodule may be a temporary. Two modules of one name in one call are an error.
class Module {
 public:
  /// If `store` has parameters of this module, from a file or another instance, they are used, and a call that needs
  /// any other is an error. A submodule has them from its first call through this module on.
  explicit Module(std::string name, std::uint64_t seed = 0,
                  std::shared_ptr<Parameters> store = std::make_shared<Parameters>());

  /// Those made so far.
  Parameters parameters() const { return own(*store_); }
  /// Assigns them from a parameter file's or a graph's, after the first call. Other modules' names are passed over.
  void load(const Parameters& source) const;

 protected:
  /// Runs a method's body within this module. The body may use no values but its inputs.
  Values scoped(const Values& inputs, const Function& body) const;
  Value scoped(Value input, const std::function<Value(Value)>& body) const;

 private:
  Parameters own(const Parameters& all) const;

  std::string name_;
  std::uint64_t seed_;
  std::shared_ptr<Parameters> store_;
  bool is_preloaded_ = false;
};

}  // namespace adanet
#pragma GCC visibility pop
