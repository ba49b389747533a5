#include <yaml-cpp/emitter.h>

#include <algorithm>

#include "estimator/yaml.h"

namespace adanet {
namespace {

void emit(const Setting& setting, YAML::Emitter& out) {
  if (setting.is_list()) {
    if (std::ranges::none_of(setting.items(), &Setting::is_map)) out << YAML::Flow;
    out << YAML::BeginSeq;
    for (const Setting& item : setting.items()) emit(item, out);
    out << YAML::EndSeq;
  } else if (setting.is_map()) {
    if (setting.entries().empty()) out << YAML::Flow;
    out << YAML::BeginMap;
    for (const auto& [key, value] : setting.entries()) emit(value, out << YAML::Key << key << YAML::Value);
    out << YAML::EndMap;
  } else if (setting.is_null()) {
    out << YAML::Null;
  } else {
    std::string text = setting.to_string();
    // YAML 1.1 readers take 1e-05 for text, and 1.0e-05 for a number.
    const std::size_t exponent = text.find('e');
    if (setting.is_number() && exponent != std::string::npos && text.find('.') == std::string::npos)
      text.insert(exponent, ".0");
    out << text;
  }
}

}  // namespace

std::string to_yaml(const Setting& setting) {
  YAML::Emitter out;
  emit(setting, out);
  return std::string(out.c_str()) + '\n';
}

}  // namespace adanet
