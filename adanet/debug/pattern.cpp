// <regex> is slow to compile, so no other file includes it.

#include "adanet/debug/pattern.h"

#include <regex>

#include "adanet/base/error.h"
#include "adanet/text/text.h"

namespace adanet::debug {

Pattern compile_pattern(const std::string& expression) {
  try {
    return [compiled = std::regex(expression)](const std::string& name) { return std::regex_search(name, compiled); };
  } catch (const std::regex_error& error) {
    throw InputError(in_quotes(expression) + " is not a regular expression: " + error.what());
  }
}

}  // namespace adanet::debug
