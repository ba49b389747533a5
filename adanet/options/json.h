#pragma once

#include <string>
#include <string_view>

#include "adanet/base/setting.h"

#pragma GCC visibility push(default)
namespace adanet {

/// Indented JSON with a final line end. Numbers that are not finite become null.
std::string to_json(const Setting& setting);

/// Throws an InputError if the text is not JSON.
Setting parse_json(std::string_view text);

}  // namespace adanet
#pragma GCC visibility pop
