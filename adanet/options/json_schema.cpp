#include "adanet/options/json_schema.h"

namespace adanet {
namespace {

using Form = Option::Form;
using List = Setting::List;
using Map = Setting::Map;

Setting one_of(const std::vector<std::string>& words) { return Map{{"enum", List(words.begin(), words.end())}}; }
Setting reference(const std::string& name) { return Map{{"$ref", "#/definitions/" + name}}; }
Setting either(Setting a, Setting b) { return Map{{"anyOf", List{std::move(a), std::move(b)}}}; }

Setting schema_of(const Option& option);

// Nothing is marked as required, because flags can supply what a spec leaves out.
Setting schema_of(const Section& section) {
  Map properties;
  for (const Option& option : section.options) properties.emplace_back(option.name, schema_of(option));
  return Map{{"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
}

Setting number_schema(const Option& option) {
  Setting schema = Map{{"type", option.form == Form::integer ? "integer" : "number"}};
  if (const auto& low = option.lowest) schema.entry(low->inclusive ? "minimum" : "exclusiveMinimum") = low->value;
  if (const auto& high = option.highest) schema.entry(high->inclusive ? "maximum" : "exclusiveMaximum") = high->value;
  return schema;
}

Setting component_schema(const Option& option) {
  Setting typed = Map{{"allOf", List{reference(option.kind)}}};
  const Setting& default_type = option.default_value["type"];
  const std::string implied = default_type.is_text() ? default_type.text() : option.implied_type;
  if (implied.empty()) return typed;
  const Setting names_no_type = Map{{"not", Map{{"required", List{"type"}}}}};
  const Setting of_default_type = reference(option.kind + "." + implied);
  return either(typed, Map{{"allOf", List{names_no_type, of_default_type}}});
}

Setting single_schema(const Option& option) {
  switch (option.form) {
    case Form::flag: return Map{{"type", "boolean"}};
    case Form::integer:
    case Form::number: return number_schema(option);
    case Form::text:
      // A column or class may be called 2019 or true.
      return option.words.empty() ? Map{{"type", List{"string", "number", "boolean"}}} : one_of(option.words);
    case Form::section:
      return option.words.empty() ? schema_of(option.section) : either(schema_of(option.section), one_of(option.words));
    case Form::component: return component_schema(option);
  }
  return {};
}

Setting schema_of(const Option& option) {
  Setting schema = single_schema(option);
  if (option.count == Option::Count::list) schema = either(Map{{"type", "array"}, {"items", schema}}, schema);
  if (option.count == Option::Count::map) schema = Map{{"type", "object"}, {"additionalProperties", schema}};
  schema.entry("description") = option.help;
  if (option.form != Form::section && !option.is_required && !option.default_value.is_null()) {
    schema.entry("default") = option.default_value;
  }
  return schema;
}

Setting kind_schema(const std::string& kind, const Registry& registry) {
  const std::vector<std::string> types = registry.types(kind);
  List rules;
  for (const std::string& type : types) {
    const Setting has_type = Map{{"properties", Map{{"type", Map{{"const", type}}}}}};
    rules.emplace_back(Map{{"if", has_type}, {"then", reference(std::string(kind).append(".").append(type))}});
  }
  const Map properties{{"type", one_of(types)}};
  return either(Map{{"type", "object"}, {"required", List{"type"}}, {"properties", properties}, {"allOf", rules}},
                one_of(types));
}

}  // namespace

Setting json_schema(const std::string& title, const Section& root, const Registry& registry) {
  Setting schema = Map{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}};
  const Setting body = schema_of(root);
  for (const auto& [key, value] : body.entries()) schema.entry(key) = value;
  Setting& definitions = schema.entry("definitions");
  for (const Registry::Entry& entry : registry.entries()) {
    definitions.entry(entry.kind) = kind_schema(entry.kind, registry);
    Setting& definition = definitions.entry(entry.kind + "." + entry.type) = schema_of(entry.section);
    definition.entry("properties").entry("type") = Map{{"const", entry.type}};
    definition.entry("description") = entry.help;
  }
  return schema;
}

}  // namespace adanet
