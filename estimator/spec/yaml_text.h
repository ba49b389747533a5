#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace adanet {

/// The size of the quoted text that `text` starts with, quotes included. Nothing if the quote is never closed.
std::optional<std::size_t> quoted_size(std::string_view text);

/// The lines of YAML text, with what only looks like a space made into one. Text copied from a web page often has
/// no-break spaces, which YAML takes for letters. Those in quotes or between two letters stay.
std::vector<std::string> yaml_lines(std::string_view text);

/// What is between a word processor's quotes, or else all of the text.
std::string_view without_curly_quotes(std::string_view text);

}  // namespace adanet
