#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "adanet/graph/networks.h"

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
  /// Parameters already in `store`, from a file or from another module of this name, are used as they are.
  explicit Module(std::string name, std::uint64_t seed = 0,
                  std::shared_ptr<Parameters> store = std::make_shared<Parameters>());

  /// Those made so far.
  Parameters parameters() const { return own(*store_); }
  /// Assigns them from a parameter file's or a graph's. Names outside this module are passed over.
  void load(const Parameters& source) const { assign(parameters(), own(source)); }

 protected:
  /// Runs a method's body within this module. The body may use no values but its inputs.
  Values scoped(const Values& inputs, const Function& body) const;
  Value scoped(Value input, const std::function<Value(Value)>& body) const;

 private:
  Parameters own(const Parameters& all) const;

  std::string name_;
  std::uint64_t seed_;
  std::shared_ptr<Parameters> store_;
};

}  // namespace adanet
