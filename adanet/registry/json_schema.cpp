#include "adanet/registry/json_schema.h"
#include <utility>
#include "adanet/registry/range.h"

namespace adanet {
namespace {

using Form = Option::Form;
using List = Setting::List;
using Map = Setting::Map;

Setting one_of(const std::vector<std::string>& words) { return Map{{"enum", List(words.begin(), words.end())}}; }
Setting reference(const std::string& name) { return Map{{"$ref", "#/definitions/" + name}}; }
Setting either(Setting a, Setting b) { return Map{{"anyOf", List{std::move(a), std::move(b)}}}; }

/// Within a search space, every type has a second definition under this prefix, whose options may be ranges.
const std::string space_prefix = "space.";

Setting schema_of(const Option& option, const std::string& prefix);

// Nothing is marked as required, because flags can supply what a spec leaves out.
Setting schema_of(const Section& section, const std::string& prefix) {
  Map properties;
  for (const Option& option : section.options) properties.emplace_back(option.name, schema_of(option, prefix));
  return Map{{"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
}

Setting number_schema(const Option& option) {
  Setting schema = Map{{"type", option.form == Form::integer ? "integer" : "number"}};
  if (const auto& low = option.lowest) schema.entry(low->inclusive ? "minimum" : "exclusiveMinimum") = low->value;
  if (const auto& high = option.highest) schema.entry(high->inclusive ? "maximum" : "exclusiveMaximum") = high->value;
  return schema;
}

Setting component_schema(const Option& option, const std::string& prefix) {
  Setting typed = Map{{"allOf", List{reference(prefix + option.kind)}}};
  const Setting& default_type = option.default_value["type"];
  const std::string implied = default_type.is_text() ? default_type.text() : option.implied_type;
  if (implied.empty()) return typed;
  const Setting names_no_type = Map{{"not", Map{{"required", List{"type"}}}}};
  const Setting of_default_type = reference(prefix + option.kind + "." + implied);
  return either(typed, Map{{"allOf", List{names_no_type, of_default_type}}});
}

Setting single_schema(const Option& option, const std::string& prefix) {
  switch (option.form) {
    case Form::flag: return Map{{"type", "boolean"}};
    case Form::integer:
    case Form::number: return number_schema(option);
    case Form::text:
      // A column or class may be called 2019 or true.
      return option.words.empty() ? Map{{"type", List{"string", "number", "boolean"}}} : one_of(option.words);
    case Form::section:
      return option.words.empty() ? schema_of(option.section, prefix)
                                  : either(schema_of(option.section, prefix), one_of(option.words));
    case Form::component: return component_schema(option, option.allows_ranges ? space_prefix : prefix);
  }
  return {};
}

Setting range_schema(Range::Kind kind, Setting values) {
  const Map properties{{name_of(kind), std::move(values)}};
  return Map{{"type", "object"},
             {"required", List{name_of(kind)}},
             {"properties", properties},
             {"additionalProperties", false}};
}

Setting or_choice(const Setting& schema) {
  return either(schema, range_schema(Range::Kind::choice, Map{{"type", "array"}, {"items", schema}, {"minItems", 1}}));
}

Setting or_range(Setting schema, const Option& option) {
  if (option.form != Form::integer && option.form != Form::number) return or_choice(schema);
  const Setting ends = Map{{"type", "array"}, {"items", schema}, {"minItems", 2}, {"maxItems", 2}};
  List forms{std::move(schema)};
  for (const auto kind : {Range::Kind::uniform, Range::Kind::log_uniform, Range::Kind::integer})
    forms.push_back(range_schema(kind, ends));
  return or_choice(Map{{"anyOf", forms}});
}

Setting schema_of(const Option& option, const std::string& prefix) {
  Setting schema = single_schema(option, prefix);
  if (!prefix.empty()) schema = or_range(schema, option);
  if (option.count == Option::Count::list) schema = either(Map{{"type", "array"}, {"items", schema}}, schema);
  const auto map_of = [](const Setting& each) { return Map{{"type", "object"}, {"additionalProperties", each}}; };
  if (option.count == Option::Count::map) schema = map_of(schema);
  if (option.count == Option::Count::table) schema = map_of(map_of(schema));
  if (option.form == Form::number && !option.words.empty()) schema = either(schema, one_of(option.words));
  if (!prefix.empty() && option.count != Option::Count::one) schema = or_choice(schema);
  schema.entry("description") = option.help;
  if (option.form != Form::section && !option.is_required && !option.default_value.is_null()) {
    schema.entry("default") = option.default_value;
  }
  return schema;
}

Setting kind_schema(const std::string& kind, const std::string& prefix, const Registry& registry) {
  const std::vector<std::string> types = registry.types(kind);
  List rules;
  for (const std::string& type : types) {
    const Setting has_type = Map{{"properties", Map{{"type", Map{{"const", type}}}}}};
    rules.emplace_back(
        Map{{"if", has_type}, {"then", reference(std::string(prefix).append(kind).append(".").append(type))}});
  }
  const Map properties{{"type", one_of(types)}};
  return either(Map{{"type", "object"}, {"required", List{"type"}}, {"properties", properties}, {"allOf", rules}},
                one_of(types));
}

void define(const Registry::Entry& entry, const std::string& prefix, const Registry& registry, Setting& definitions) {
  definitions.entry(prefix + entry.kind) = kind_schema(entry.kind, prefix, registry);
  Setting& definition = definitions.entry(prefix + entry.kind + "." + entry.type) = schema_of(entry.section, prefix);
  definition.entry("properties").entry("type") = Map{{"const", entry.type}};
  definition.entry("description") = entry.help;
}

}  // namespace

Setting json_schema(const std::string& title, const Section& root, const Registry& registry) {
  Setting schema = Map{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}};
  const Setting body = schema_of(root, "");
  for (const auto& [key, value] : body.entries()) schema.entry(key) = value;
  Setting& definitions = schema.entry("definitions");
  for (const Registry::Entry& entry : registry.entries()) define(entry, "", registry, definitions);
  // A definition in a space may refer to further ones.
  for (std::size_t count = 0; std::exchange(count, definitions.entries().size()) < definitions.entries().size();) {
    const std::string text = schema.to_string();
    for (const Registry::Entry& entry : registry.entries()) {
      if (text.find("#/definitions/" + space_prefix + entry.kind) != std::string::npos)
        define(entry, space_prefix, registry, definitions);
    }
  }
  return schema;
}

}  // namespace adanet
