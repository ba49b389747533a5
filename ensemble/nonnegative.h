#pragma once

#include <memory>

#include "ensemble/ensembler.h"

namespace adanet {

/// The ensembler for a search under `data.monotone`, where a negative weight would turn a member's order round. Throws
/// an InputError if its options ask for such weights. So does its `fit`, if it gives them all the same.
std::shared_ptr<const Ensembler> with_nonnegative_weights(std::shared_ptr<const Ensembler> ensembler);

}  // namespace adanet
