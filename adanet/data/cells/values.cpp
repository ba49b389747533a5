#include "adanet/data/cells/values.h"

#include "adanet/data/cells/dates.h"
#include "adanet/data/cells/numbers.h"

namespace adanet {

bool is_value(std::string_view cell) { return looks_like_number(cell) || parse_date(cell).is_date(); }

bool is_word(std::string_view cell) { return !is_missing_word(cell) && !is_value(cell); }

}  // namespace adanet
