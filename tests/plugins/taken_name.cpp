#include "adanet/options/plugin.h"
#include "ensemble/strategies.h"

ADANET_PLUGIN(registry) { registry.add<adanet::Strategy, adanet::AllStrategy, adanet::NoOptions>("grow", "Again."); }
