#include "adanet/text/valid_utf8.h"

#include <utf8proc.h>

namespace adanet {

std::string valid_utf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    utf8proc_int32_t letter = 0;
    const auto size =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &letter);
    const std::string_view taken = text.substr(0, size > 0 ? static_cast<std::size_t>(size) : 1);
    valid += size > 0 ? taken : "\uFFFD";
    text.remove_prefix(taken.size());
  }
  return valid;
}

}  // namespace adanet
