#pragma once

#include <string>
#include <string_view>

namespace adanet {

/// The text with U+FFFD for each byte that is not UTF-8, for formats whose readers refuse anything else.
std::string valid_utf8(std::string_view text);

}  // namespace adanet
