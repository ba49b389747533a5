#pragma once

#include "adanet/kernels/products/matmul.h"

namespace adanet::kernels {

/// Whether this processor multiplies bfloat16 numbers faster than float32 ones.
bool has_fast_bfloat16();

/// `matmul`, but where that is faster the factors are first rounded to bfloat16, which has 8 significant bits. The sums
/// stay in float32.
void rounded_matmul(Factor left, Factor right, View product, std::span<const float> bias = {});

}  // namespace adanet::kernels
