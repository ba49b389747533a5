#include "adanet/registry/resolve.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/registry/range.h"
#include "adanet/registry/scalars.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

using Form = Option::Form;

/// A value's dotted key, and the nearest place in the user's text.
struct Place {
  std::string key;
  std::string origin;
  /// Within a search space.
  bool allows_ranges = false;

  Place at(const Setting& value) const {
    return {key, value.origin().empty() ? origin : value.origin(), allows_ranges};
  }
  Place field(std::string_view name) const {
    return {key.empty() ? std::string(name) : fmt::format("{}.{}", key, name), origin, allows_ranges};
  }
  Place item(std::size_t index) const { return {fmt::format("{}[{}]", key, index), origin, allows_ranges}; }
};

bool contains(const std::vector<std::string>& words, const std::string& word) {
  return std::ranges::find(words, word) != words.end();
}

bool takes_any_text(const Option& option) { return option.form == Form::text && option.words.empty(); }

// NULL can name a column or a class, and means no value where it cannot.
bool is_unset(const Setting& written, const Option& option) {
  return written.is_null() || (is_null_word(written) && !takes_any_text(option));
}

class Resolver {
 public:
  explicit Resolver(const Registry& registry) : registry_(registry) {}

  const std::vector<std::string>& faults() const { return faults_; }

  Setting value(const Setting& written, const Option& option, const Place& outer) {
    const Place place = outer.at(written);
    if (option.count == Option::Count::one) return single(written, option, place);
    if (const auto range = as_range(written); range && range->kind == Range::Kind::choice && place.allows_ranges) {
      return choices(*range, option, place, &Resolver::value);
    }
    if (option.count == Option::Count::list) return list(written, option, place);
    if (is_null_word(written)) return Setting::Map();
    if (option.form == Form::number && contains(option.words, written.to_string())) return written.to_string();
    if (!written.is_map()) return refuse(written, option, place);
    Option inner = option;
    inner.count = option.count == Option::Count::table ? Option::Count::map : Option::Count::one;
    Setting::Map entries;
    for (const auto& [key, item] : written.entries()) {
      if (is_unset(item, option) && option.form != Form::section) continue;
      entries.emplace_back(key, value(item, inner, place.field(key)));
    }
    return entries;
  }

 private:
  Setting list(const Setting& written, const Option& option, const Place& place) {
    if (!written.is_list()) return Setting::List{single(written, option, place)};
    Setting::List items;
    for (const Setting& item : written.items()) {
      items.push_back(single(item, option, place.item(items.size()).at(item)));
    }
    return items;
  }

  Setting single(const Setting& written, const Option& option, const Place& place) {
    if (const auto range = as_range(written); range && place.allows_ranges) {
      if (range->kind == Range::Kind::choice) return choices(*range, option, place, &Resolver::single);
      return bounds(*range, option, place);
    }
    if (option.allows_ranges) return search_space(written, option, place);
    if (option.form == Form::component) return component(written, option, place);
    if (option.form == Form::section && (written.is_map() || is_unset(written, option))) {
      return section(written.is_map() ? written : Setting(), option.section, place);
    }
    if (auto scalar = as_scalar(written, option)) return *scalar;
    return refuse(written, option, place);
  }

  Setting search_space(const Setting& written, const Option& option, Place place) {
    place.allows_ranges = true;
    Setting::Map options = component(written, option, place).entries();
    std::erase_if(options, [&](const auto& entry) { return entry.first != "type" && written[entry.first].is_null(); });
    return options;
  }

  Setting choices(const Range& range, const Option& option, const Place& place,
                  Setting (Resolver::*resolve_one)(const Setting&, const Option&, const Place&)) {
    if (option.name == "name" || option.name == "file")
      return report(place, "cannot be a range; list several candidates");
    if (!range.values->is_list() || range.values->items().empty())
      return report(place, "`choice` takes a list of at least one value");
    Setting::List resolved;
    for (const Setting& choice : range.values->items())
      resolved.push_back((this->*resolve_one)(choice, option, place.at(choice)));
    return make_range(range.kind, std::move(resolved));
  }

  Setting bounds(const Range& range, Option option, const Place& place) {
    const std::string kind = name_of(range.kind);
    if (option.form != Form::number && option.form != Form::integer)
      return report(place,
                    fmt::format("`{}` is for numbers, and this is {}; use `choice`", kind, option.describe_values()));
    if (!range.values->is_list() || range.values->items().size() != 2)
      return report(place, fmt::format("`{}` takes a list of two numbers, [low, high]", kind));
    if (range.kind == Range::Kind::integer) option.form = Form::integer;
    option.count = Option::Count::one;
    Setting::List ends;
    for (const Setting& end : range.values->items()) {
      const std::optional<Setting> number = as_scalar(end, option);
      if (!number) {
        return report(place.at(end), fmt::format("each end of the range must be {}, and one is {}",
                                                 option.describe_values(), in_quotes(end.to_string())));
      }
      ends.push_back(*number);
    }
    if (ends[0].number() > ends[1].number()) return report(place, "the low end of the range must come first");
    if (range.kind == Range::Kind::log_uniform && ends[0].number() <= 0)
      return report(place, "`log_uniform` must start above 0");
    return make_range(range.kind, std::move(ends));
  }

  Setting section(const Setting& written, const Section& declared, const Place& place) {
    const std::size_t earlier_faults = faults_.size();
    std::vector<std::string> names;
    for (const Option& option : declared.options) names.push_back(option.name);
    for (const auto& [key, item] : written.entries()) {
      if (!contains(names, key)) report(place.field(printable(key)).at(item), "unknown key; " + suggest(key, names));
    }
    Setting::Map resolved;
    for (const Option& option : declared.options) {
      const Setting& given = written[option.name];
      const Place inner = place.field(option.name);
      const bool is_always_there =
          option.form == Form::section && option.count == Option::Count::one && !option.default_value.is_null();
      if (!is_unset(given, option) || is_always_there) {
        resolved.emplace_back(option.name, value(given, option, inner));
      } else if (option.is_required) {
        report(inner, "is required. " + option.help);
      } else if (!option.default_value.is_null()) {
        resolved.emplace_back(option.name, value(option.default_value, option, inner));
      }
    }
    // Options that are ranges are checked together in each trial.
    if (declared.check && faults_.size() == earlier_faults && !(place.allows_ranges && has_range(resolved))) {
      for (const std::string& problem : declared.check(resolved)) report(place, problem);
    }
    return resolved;
  }

  // A bare word is a type with its defaults. A map with no type changes some options of the default.
  Setting component(const Setting& written, const Option& option, const Place& place) {
    if (!written.is_text() && !written.is_map()) return refuse(written, option, place);
    Setting merged = written.is_text() ? with_type(written.text()) : written;
    if (merged["type"].is_null() && !option.implied_type.empty()) merged.entry("type") = option.implied_type;
    if (merged["type"].is_null() && option.default_value.is_map()) {
      merged = option.default_value;
      for (const auto& [key, item] : written.entries()) merged.entry(key) = item;
    }
    const std::vector<std::string> types = registry_.types(option.kind);
    if (merged["type"].is_null()) {
      return report(place.field("type"), fmt::format("is required; choose from {}", fmt::join(types, ", ")));
    }
    if (as_range(merged["type"]))
      return report(place.field("type").at(merged["type"]),
                    "cannot be a range; choose between whole types, as in `optimizer: {choice: [sgd, adam]}`, or list "
                    "several candidates");
    const std::string spelt = merged["type"].to_string();
    const std::string type = match_keyword(spelt, types).value_or(spelt);
    const Registry::Entry* entry = registry_.find(option.kind, type);
    if (entry == nullptr) {
      return report(place.at(merged["type"]),
                    fmt::format("unknown {} {}; {}", option.kind, in_quotes(type), suggest(type, types)));
    }
    Setting::Map options = merged.entries();
    std::erase_if(options, [](const auto& item) { return item.first == "type"; });
    return with_type(type, section(options, entry->section, place));
  }

  Setting refuse(const Setting& written, const Option& option, const Place& place) {
    const std::string text = written.to_string();
    if (as_range(written))
      return report(place, "is a range, which only the `candidates` of `tune` and `auto` may have");
    if (written.is_null()) return report(place, "is empty; text that starts with # goes in quotes");
    if (option.form == Form::text && !option.words.empty() && option.count == Option::Count::one) {
      return report(place, fmt::format("unknown value {}; {}", in_quotes(text), suggest(text, option.words)));
    }
    return report(place, fmt::format("expected {}, found {}", option.describe_values(), in_quotes(text)));
  }

  Setting report(const Place& place, const std::string& message) {
    const auto prefix = [](const std::string& part) { return part.empty() ? part : part + ": "; };
    faults_.push_back(prefix(place.origin) + prefix(place.key) + message);
    return {};
  }

  const Registry& registry_;
  std::vector<std::string> faults_;
};

}  // namespace

Setting resolve(const Setting& written, const Option& option, const Registry& registry) {
  Resolver resolver(registry);
  Setting resolved = resolver.value(written, option, {.key = option.name});
  const auto& faults = resolver.faults();
  if (faults.size() == 1) throw InputError(faults.front());
  if (!faults.empty()) throw InputError(fmt::format("{} faults:\n  {}", faults.size(), fmt::join(faults, "\n  ")));
  return resolved;
}

Setting resolve_component(const Setting& written, const std::string& kind, const Registry& registry,
                          const std::string& name) {
  return resolve(written, {.name = name.empty() ? kind : name, .form = Form::component, .kind = kind}, registry);
}

}  // namespace adanet
