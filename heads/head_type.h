#pragma once

#include "adanet/data/target_request.h"
#include "adanet/options/declare.h"
#include "heads/head.h"

#pragma GCC visibility push(default)
namespace adanet {

/// The options that every type of head has. Its own options struct derives from this, and calls this `declare`.
struct HeadOptions {
  std::vector<std::string> target;
  double weight = 1;

  void declare(OptionList& options);
};

/// What a spec's `head` names. It says which columns to read, and makes the head once they have been read.
///
///   registry.add<HeadType, Ordinal, OrdinalOptions>("ordinal", "Classes that have an order.");
///
/// A head's predictions are ops of the saved graph, so only scoring needs a plugin's type later.
class HeadType {
 public:
  static constexpr const char* kind = "head";

  virtual ~HeadType() = default;

  virtual std::vector<TargetRequest> targets() const = 0;
  /// `targets` answer the requests, in order.
  virtual std::unique_ptr<Head> make(std::span<const Target> targets) const = 0;
};

/// A request like `pattern` for each of the options' targets.
std::vector<TargetRequest> request_targets(const HeadOptions& options, const TargetRequest& pattern);

}  // namespace adanet
#pragma GCC visibility pop
