#pragma once

#include "subnetworks/auto/families.h"

namespace adanet::automatic {

/// The earlier candidates of the given families. Any other, as a different release may have trained, is passed over.
class Trials {
 public:
  Trials(const GeneratorContext& context, const Families& families);

  /// The family's trial of lowest loss, or null.
  const Trial* best(const Family* family) const;
  /// The family's share of the ensemble's weight.
  double share(const Family* family) const;
  /// A trial worth varying: mostly one that the ensemble leans on, and sometimes the best of any family. Null if there
  /// are none.
  const Trial* draw_parent(Random& random) const;
  /// The members of the ensemble, heaviest first.
  std::vector<const Trial*> members() const;
  std::span<const Trial> all() const { return trials_; }

 private:
  std::vector<Trial> trials_;
};

}  // namespace adanet::automatic
