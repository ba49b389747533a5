#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace adanet {

/// One step through a YAML text.
struct YamlEvent {
  enum class Kind : std::uint8_t { scalar, alias, list_start, map_start, end };

  Kind kind = Kind::scalar;
  /// Such as "spec.yaml:12".
  std::string place;
  /// The number of the anchor that the value is given, or that an alias refers to; 0 for none.
  std::size_t anchor = 0;
  std::string text;
  /// Without quotes or a tag that says it is text.
  bool is_plain = false;
};

/// Visits the values of all the text's documents in order. Throws an InputError at the first fault of syntax.
void read_yaml_events(const std::string& text, const std::string& source, bool with_lines,
                      const std::function<void(const YamlEvent&)>& visit);

}  // namespace adanet
