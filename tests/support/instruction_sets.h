#pragma once

#include <functional>

namespace adanet::testing {

/// Runs `checks` once with each set of kernels that was compiled and that this processor can run.
void on_each_instruction_set(const std::function<void()>& checks);

}  // namespace adanet::testing
