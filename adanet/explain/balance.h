#pragma once

#include "adanet/explain/representatives.h"

namespace adanet {

/// Shares for the chosen rows under which each column has about the mean effect on each output that it has among all
/// the rows. Equal shares cannot give that to a rare value with a large effect. They are equal where there are so many
/// rows or effects that balancing would take long and gain little.
std::vector<double> balanced_shares(std::span<const Trait> columns, std::span<const Trait> outputs,
                                    std::span<const double> shares, std::span<const Row> chosen);

}  // namespace adanet
