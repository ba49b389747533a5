#include "estimator/yaml.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>

#include "adanet/base/error.h"
#include "adanet/base/text.h"

namespace adanet {
namespace {

// Aliases are expanded, so these also stop a few lines from growing without bound.
constexpr std::size_t most_values = 100'000;
constexpr int deepest = 32;

class Converter {
 public:
  Converter(std::string source, bool with_lines) : source_(std::move(source)), with_lines_(with_lines) {}

  std::string origin(const YAML::Mark& mark) const {
    return with_lines_ && !mark.is_null() ? fmt::format("{}:{}", source_, mark.line + 1) : source_;
  }

  Setting convert(const YAML::Node& node, int depth) {
    if (++values_ > most_values) fail(node, fmt::format("there are over {} values", most_values));
    if (depth > deepest) fail(node, fmt::format("values are nested over {} deep", deepest));
    Setting value;
    if (node.IsScalar()) value = node.Scalar();
    if (node.IsMap()) value = convert_map(node, depth);
    if (node.IsSequence()) {
      Setting::List items;
      for (const YAML::Node& item : node) items.push_back(convert(item, depth + 1));
      value = std::move(items);
    }
    value.set_origin(origin(node.Mark()));
    return value;
  }

 private:
  Setting convert_map(const YAML::Node& node, int depth) {
    Setting::Map entries;
    Setting::List inherited;
    std::set<std::string> keys;
    for (const auto& entry : node) {
      if (!entry.first.IsScalar()) fail(entry.first, "a key must be text; put it in quotes");
      const std::string key = entry.first.Scalar();
      if (!keys.insert(key).second) fail(entry.first, fmt::format("the key {} is given twice", in_quotes(key)));
      Setting value = convert(entry.second, depth + 1);
      value.set_origin(origin(entry.first.Mark()));
      if (key == "<<") {
        inherited = value.is_list() ? value.items() : Setting::List{value};
      } else {
        entries.emplace_back(key, std::move(value));
      }
    }
    for (const Setting& base : inherited) {
      if (!base.is_map()) fail(node, "only maps can be merged with <<");
      for (const auto& entry : base.entries()) {
        if (keys.insert(entry.first).second) entries.push_back(entry);
      }
    }
    return entries;
  }

  [[noreturn]] void fail(const YAML::Node& node, const std::string& message) const {
    throw InputError(fmt::format("{}: {}", origin(node.Mark()), message));
  }

  std::string source_;
  bool with_lines_;
  std::size_t values_ = 0;
};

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

Setting parse_yaml(const std::string& text, const std::string& source, bool with_lines) {
  Converter converter(source, with_lines);
  try {
    std::vector<YAML::Node> documents = YAML::LoadAll(text);
    std::erase_if(documents, [](const YAML::Node& document) { return document.IsNull(); });
    if (documents.size() > 1) {
      throw InputError(converter.origin(documents[1].Mark()) + ": a second document starts here; remove the --- line");
    }
    return documents.empty() ? Setting() : converter.convert(documents.front(), 0);
  } catch (const YAML::Exception& error) {
    throw InputError(fmt::format("{}: this is not valid YAML: {}", converter.origin(error.mark), printable(error.msg)));
  }
}

std::string to_yaml(const Setting& setting) {
  YAML::Emitter out;
  emit(setting, out);
  return std::string(out.c_str()) + '\n';
}

}  // namespace adanet
