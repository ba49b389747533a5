#pragma once

// Lists of numbers in a model file, compressed without loss. docs/model-file.md describes the coding.

#include <cstdint>
#include <span>
#include <vector>

namespace adanet {
namespace stored {
class Numbers;
}

void store_numbers(std::span<const std::int32_t> values, stored::Numbers& message);
void store_numbers(std::span<const float> values, stored::Numbers& message);

// These throw a GraphError for a list that cannot be decoded, or that claims to be far larger than its bytes.
std::vector<std::int32_t> load_integers(const stored::Numbers& message);
std::vector<float> load_floats(const stored::Numbers& message);

}  // namespace adanet
