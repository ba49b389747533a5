#pragma once

#include <string_view>

namespace adanet {

/// A number or a date.
bool is_value(std::string_view cell);
/// Neither that nor a missing value.
bool is_word(std::string_view cell);

}  // namespace adanet
