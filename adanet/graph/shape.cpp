#include "adanet/graph/shape.h"

namespace adanet {

std::size_t Shape::size() const {
  std::size_t product = 1;
  for (const std::size_t dimension : dimensions) product *= dimension;
  return product;
}

std::string Shape::to_string() const {
  std::string text = batched ? "N" : "";
  for (const std::size_t dimension : dimensions) text += (text.empty() ? "" : ", ") + std::to_string(dimension);
  return '[' + text + ']';
}

}  // namespace adanet
