#pragma once

#include "adanet/model/model.h"

namespace adanet {

/// The model's description, with its `targets` and `columns`, and each member's `layers` and `parameters`. It and they
/// have the estimates `predict_microseconds`, for each row of a batch, and `one_row_microseconds`.
Setting inspect(const Model& model);

/// An op's type. One that applies one of several functions is better known by that function.
std::string layer_name(const Op& op);

}  // namespace adanet
