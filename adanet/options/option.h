#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "adanet/base/setting.h"

#pragma GCC visibility push(default)
namespace adanet {

struct Option;

/// What is wrong with a group of options taken together, a sentence each.
using Problems = std::vector<std::string>;

/// The options of one struct.
struct Section {
  std::vector<Option> options;
  /// Checks across options, given values that are each valid alone. May be empty.
  std::function<Problems(const Setting&)> check;
};

/// The one declaration of an option. Validation, listings and the JSON Schema are all made from it.
struct Option {
  enum class Form : std::uint8_t { flag, integer, number, text, section, component };
  /// A table is a map of maps.
  enum class Count : std::uint8_t { one, list, map, table };
  struct Bound {
    double value = 0;
    bool inclusive = true;
  };

  std::string name;
  std::string help;
  Form form = Form::text;
  Count count = Count::one;
  /// Null for an option that may stay unset.
  Setting default_value;
  bool is_required = false;
  std::optional<Bound> lowest;
  std::optional<Bound> highest;
  /// For text: the allowed words, if there is a fixed set. For a section or a map of numbers: words that can stand in
  /// its place.
  std::vector<std::string> words;
  Section section;
  /// For a component: which of the registry's kinds its `type` picks from.
  std::string kind;
  /// For a component with no default to take it from: the type of one that names none.
  std::string implied_type;
  /// For a component: whether its options may be ranges. Those that the user leaves out then stay unset.
  bool allows_ranges = false;
  /// Stores a valid value in the field that this option was declared on.
  std::function<void(const Setting&)> assign;

  Option& required();
  Option& with_ranges();
  Option& at_least(double bound);
  Option& above(double bound);
  Option& at_most(double bound);
  Option& below(double bound);
  Option& between(double low, double high) { return at_least(low).at_most(high); }

  /// Lets a section or a map of numbers be written as one word instead, which sets `chosen`.
  Option& or_word(const std::string& word, bool& chosen);

  /// The allowed values in words, such as "a number above 0".
  std::string describe_values() const;
};

}  // namespace adanet
#pragma GCC visibility pop
