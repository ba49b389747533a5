#include <adanet/plugin.h>

namespace {

struct Idle final : adanet::Strategy {
  std::vector<adanet::EnsembleCandidate> propose(const adanet::StrategyContext& /*context*/) const override {
    return {};
  }
};

}  // namespace

ADANET_PLUGIN(registry) { registry.add<adanet::Strategy, Idle, adanet::NoOptions>("grow", "Again."); }
