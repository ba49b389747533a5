#include "adanet/options/declare.h"

#include <stdexcept>
#include <utility>

namespace adanet {

Option& OptionList::start(std::string_view name, std::string_view help, Setting value) {
  if (std::ranges::find(options_, name, &Option::name) != options_.end()) {
    throw std::logic_error("the option '" + std::string(name) + "' is declared twice");
  }
  return options_.emplace_back(
      Option{.name = std::string(name), .help = std::string(help), .default_value = std::move(value)});
}

Setting OptionList::values() const {
  Setting::Map values;
  for (const Option& option : options_) {
    if (!option.default_value.is_null()) values.emplace_back(option.name, option.default_value);
  }
  return values;
}

void OptionList::assign(const Setting& values) const {
  for (const Option& option : options_) {
    if (const Setting& value = values[option.name]; !value.is_null()) option.assign(value);
  }
}

std::vector<Option> OptionList::release() && {
  for (Option& option : options_) option.assign = nullptr;
  return std::move(options_);
}

Setting with_type(std::string_view type, const Setting& options) {
  Setting::Map entries{{"type", std::string(type)}};
  entries.insert(entries.end(), options.entries().begin(), options.entries().end());
  return entries;
}

}  // namespace adanet
