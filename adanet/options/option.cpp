#include "adanet/options/option.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace adanet {
namespace {

std::string describe_range(const Option& option) {
  const auto& low = option.lowest;
  const auto& high = option.highest;
  if (low && high && low->inclusive && high->inclusive) return fmt::format(" from {} to {}", low->value, high->value);
  std::string range;
  if (low) range += fmt::format(" {} {}", low->inclusive ? "of at least" : "above", low->value);
  if (low && high) range += " and";
  if (high) range += fmt::format(" {} {}", high->inclusive ? "at most" : "below", high->value);
  return range;
}

std::string describe_one(const Option& option) {
  const std::string words = fmt::format("{}", fmt::join(option.words, ", "));
  switch (option.form) {
    case Option::Form::flag: return "true or false";
    case Option::Form::integer: return "a whole number" + describe_range(option);
    case Option::Form::number: return "a number" + describe_range(option);
    case Option::Form::text: return words.empty() ? "text" : "one of " + words;
    case Option::Form::section: return words.empty() ? "a map of options" : "a map of options, or the word " + words;
    case Option::Form::component: return fmt::format("a map with the {}'s type and options", option.kind);
  }
  return {};
}

}  // namespace

Option& Option::required() {
  is_required = true;
  return *this;
}

Option& Option::with_ranges() {
  allows_ranges = true;
  return *this;
}

Option& Option::at_least(double bound) {
  lowest = {bound, true};
  return *this;
}

Option& Option::above(double bound) {
  lowest = {bound, false};
  return *this;
}

Option& Option::at_most(double bound) {
  highest = {bound, true};
  return *this;
}

Option& Option::below(double bound) {
  highest = {bound, false};
  return *this;
}

Option& Option::or_word(const std::string& word, bool& chosen) {
  words.push_back(word);
  if (chosen) default_value = word;
  assign = [word, &chosen, assign_section = std::move(assign)](const Setting& value) {
    chosen = value == Setting(word);
    if (!chosen) assign_section(value);
  };
  return *this;
}

std::string Option::describe_values() const {
  if (count == Count::one) return describe_one(*this);
  const char* const whole =
      count == Count::list ? "list" : (count == Count::map ? "map by name" : "map of maps by name");
  const bool has_stand_in = form == Form::number && !words.empty();
  return fmt::format("{}a {}, each {}", has_stand_in ? words.front() + ", or " : "", whole, describe_one(*this));
}

}  // namespace adanet
