#include "adanet/data/split/sample_positions.h"

#include <algorithm>

#include "adanet/base/random.h"

namespace adanet {

std::vector<Row> sample_positions(std::size_t count, std::size_t most) {
  // One from each of equal stretches. A fixed stride could fall in step with a pattern in the file.
  Random random;
  std::vector<Row> positions(std::min(count, most));
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const std::size_t first = i * count / positions.size();
    positions[i] = static_cast<Row>(first + random.below((i + 1) * count / positions.size() - first));
  }
  return positions;
}

}  // namespace adanet
