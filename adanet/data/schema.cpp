#include "adanet/data/schema.h"

#include <algorithm>

namespace adanet {

DateStyle DateStyle::or_else(DateStyle other) const {
  return {order == DateOrder::infer ? other.order : order,
          dotted_order == DateOrder::infer ? other.dotted_order : dotted_order,
          last_short_year ? last_short_year : other.last_short_year};
}

std::size_t Schema::prediction_width() const {
  std::size_t width = 0;
  for (const Target& target : targets) width += target.prediction_width();
  return width;
}

std::string Schema::output_name(std::size_t target) const {
  const Target& named = targets.at(target);
  return std::ranges::count(targets, named.name, &Target::name) > 1 ? named.head + '/' + named.name : named.name;
}

}  // namespace adanet
