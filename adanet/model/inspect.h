#pragma once

#include "adanet/model/model.h"

namespace adanet {

/// The model's description, with its `targets`, its `columns`, its estimated `predict_microseconds`, and each member's
/// `layers`, `parameters` and `predict_microseconds`.
Setting inspect(const Model& model);

/// An op's type. One that applies one of several functions is better known by that function.
std::string layer_name(const Op& op);

}  // namespace adanet
