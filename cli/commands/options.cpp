#include <fmt/format.h>

#include <iostream>

#include "adanet/options/json.h"
#include "adanet/registry/json_schema.h"
#include "adanet/text/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "estimator/spec/spec.h"

namespace adanet::cli {
namespace {

struct Key {
  std::string name;
  std::string values;
  std::string default_value;
  std::string help;
};

std::string default_of(const Option& option) {
  if (option.is_required) return "required";
  if (option.form == Option::Form::section) return "";
  return option.default_value.is_null() ? "unset" : option.default_value.to_string();
}

void add_keys(const Option& option, const std::string& prefix, std::vector<Key>& keys) {
  keys.push_back({prefix + option.name, option.describe_values(), default_of(option), option.help});
  for (const Option& inner : option.section.options) add_keys(inner, prefix + option.name + ".", keys);
}

std::vector<Key> keys_of(std::span<const Option> options) {
  std::vector<Key> keys;
  for (const Option& option : options) add_keys(option, "", keys);
  return keys;
}

void print_keys(std::span<const Option> options) {
  for (const Key& key : keys_of(options)) {
    const std::string default_value = key.default_value.empty() ? "" : " (" + key.default_value + ")";
    std::cout << fmt::format("  {}: {}{}\n      {}\n", key.name, key.values, default_value, key.help);
  }
}

void print_markdown_keys(std::span<const Option> options) {
  if (!options.empty()) std::cout << "\n| Key | Values | Default | Meaning |\n|---|---|---|---|\n";
  for (const Key& key : keys_of(options)) {
    std::cout << fmt::format("| `{}` | {} | {} | {} |\n", key.name, key.values, key.default_value, key.help);
  }
}

void print_reference(const Section& spec, const Registry& registry) {
  std::cout << "# Spec reference\n\nThis page is the output of `adanet options --markdown`. [Specs](specs.md) explains "
               "the file itself.\n\n## Keys\n";
  print_markdown_keys(spec.options);
  for (const Registry::Entry& entry : registry.entries()) {
    std::cout << fmt::format("\n## The {} `{}`\n\n{}\n", entry.kind, entry.type, entry.help);
    print_markdown_keys(entry.section.options);
  }
}

void print_overview(const Section& spec, const Registry& registry) {
  std::cout << "Spec keys, with defaults in brackets\n";
  print_keys(spec.options);
  std::cout << "\nTypes; `adanet options TYPE` lists a type's options\n";
  TextTable rows;
  for (const Registry::Entry& entry : registry.entries()) rows.push_back({entry.kind, entry.type, entry.help});
  print_table(rows);
}

void print_named(const std::string& name, const Section& spec, const Registry& registry) {
  std::vector<std::string> names;
  for (const Option& option : spec.options) {
    if (option.name == name) print_keys({&option, 1});
    names.push_back(option.name);
  }
  for (const Registry::Entry& entry : registry.entries()) {
    if (entry.type == name || entry.kind == name) {
      std::cout << fmt::format("{} ({}): {}\n", entry.type, entry.kind, entry.help);
      if (entry.type == name) print_keys(entry.section.options);
    }
    names.push_back(entry.type);
    if (std::ranges::count(names, entry.kind) == 0) names.push_back(entry.kind);
  }
  if (std::ranges::count(names, name) == 0) {
    throw InputError(fmt::format("unknown type {}; {}", in_quotes(name), suggest(name, names)));
  }
}

}  // namespace

void run_options(const OptionsArguments& arguments) {
  const Registry registry = built_in_registry(arguments.plugins);
  const Section spec = section_of<Spec>();
  if (arguments.schema) {
    std::cout << to_json(json_schema("adanet spec", spec, registry));
  } else if (arguments.markdown) {
    print_reference(spec, registry);
  } else if (arguments.type.empty()) {
    print_overview(spec, registry);
  } else {
    print_named(arguments.type, spec, registry);
  }
}

}  // namespace adanet::cli
