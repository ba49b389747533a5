#include "subnetworks/auto/families.h"

#include <array>

namespace adanet::automatic {

// A line for each file in families/.
constexpr std::array family_makers{
    the_family<class AdditiveModels>, the_family<class Boosting>,       the_family<class Forests>,
    the_family<class Networks>,       the_family<class SharedNetworks>,
};

Families built_in_families() {
  Families families;
  for (const auto make : family_makers) families.push_back(&make());
  return families;
}

}  // namespace adanet::automatic
