#pragma once

// What the words and numbers of a spec mean.

#include <optional>
#include <span>
#include <string>

#include "adanet/options/option.h"

namespace adanet {

/// Whether this is text that YAML also has for no value: `null`, `Null`, `NULL` or `~`.
bool is_null_word(const Setting& written);

/// The one keyword that the text spells, perhaps in another case or with hyphens or spaces for its underscores.
std::optional<std::string> match_keyword(const std::string& text, std::span<const std::string> keywords);

/// The flag, number or text that was written, if the option allows it.
std::optional<Setting> as_scalar(const Setting& written, const Option& option);

}  // namespace adanet
