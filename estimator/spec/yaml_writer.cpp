#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <array>

#include "adanet/text/unicode.h"
#include "adanet/text/valid_utf8.h"
#include "estimator/spec/yaml.h"

namespace adanet {
namespace {

// Whatever some version of YAML takes for a number, a date or a mark starts with no letter.
bool is_always_text(std::string text) {
  constexpr std::array keywords{"y", "n", "yes", "no", "on", "off", "true", "false", "null"};
  std::ranges::transform(text, text.begin(), ascii_lower);
  const bool starts_well = !text.empty() && ((text[0] >= 'a' && text[0] <= 'z') || text[0] == '/');
  const bool has_no_marks = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789 _-./") == std::string::npos;
  return starts_well && has_no_marks && std::ranges::count(keywords, text) == 0;
}

// YAML 1.1 readers take 1e-05 for text, and 1.0e-05 for a number.
std::string with_point_before_exponent(std::string number) {
  const std::size_t exponent = number.find('e');
  if (exponent != std::string::npos && number.find('.') == std::string::npos) number.insert(exponent, ".0");
  return number;
}

void emit(const Setting& setting, YAML::Emitter& out) {
  if (setting.is_list()) {
    if (std::ranges::none_of(setting.items(), &Setting::is_map)) out << YAML::Flow;
    out << YAML::BeginSeq;
    for (const Setting& item : setting.items()) emit(item, out);
    out << YAML::EndSeq;
  } else if (setting.is_map()) {
    if (setting.entries().empty()) out << YAML::Flow;
    out << YAML::BeginMap;
    for (const auto& [key, value] : setting.entries()) {
      emit(key, out << YAML::Key);
      emit(value, out << YAML::Value);
    }
    out << YAML::EndMap;
  } else if (setting.is_null()) {
    out << YAML::Null;
  } else if (setting.is_text()) {
    if (!is_always_text(setting.text())) out << YAML::DoubleQuoted;
    out << valid_utf8(setting.text());
  } else {
    out << (setting.is_number() ? with_point_before_exponent(setting.to_string()) : setting.to_string());
  }
}

}  // namespace

std::string to_yaml(const Setting& setting) {
  YAML::Emitter out;
  emit(setting, out);
  return std::string(out.c_str()) + '\n';
}

}  // namespace adanet
