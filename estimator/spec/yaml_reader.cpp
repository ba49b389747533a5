#include "estimator/spec/yaml.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "adanet/base/error.h"
#include "adanet/text/text.h"
#include "estimator/spec/yaml_events.h"

namespace adanet {
namespace {

// These count what aliases expand to, so that a few lines cannot grow without bound.
constexpr std::size_t most_values = 100'000;
constexpr std::size_t most_text = std::size_t{8} << 20U;

/// Builds a Setting from the parser's events, and stops at the first one that is past a limit.
class TreeBuilder {
 public:
  Setting& result() { return result_; }

  void take(const YamlEvent& event) {
    switch (event.kind) {
      case Kind::scalar: return add_scalar(event);
      case Kind::alias: return add_alias(event);
      case Kind::list_start:
      case Kind::map_start: return open(event);
      case Kind::end: return close();
    }
  }

 private:
  using Kind = YamlEvent::Kind;

  /// A list or map whose end has not come yet. A map's children are its keys and values in turn.
  struct Collection {
    YamlEvent start;
    Setting::List children;
    /// The position of the key `<<`, which in quotes is a key like any other.
    std::optional<std::size_t> merge_key;

    bool awaits_key() const { return start.kind == Kind::map_start && children.size() % 2 == 0; }
    bool awaits_value() const { return start.kind == Kind::map_start && !awaits_key(); }
  };

  [[noreturn]] static void fail(const std::string& place, const std::string& message) {
    throw InputError(fmt::format("{}: {}", place, message));
  }

  static void check_depth(std::size_t depth, const std::string& place) {
    if (depth > deepest_nesting) fail(place, fmt::format("values are nested over {} deep", deepest_nesting));
  }

  static Setting::Map paired(Collection& map) {
    Setting::List& children = map.children;
    Setting::Map entries;
    Setting::List inherited;
    std::set<std::string> keys;
    for (std::size_t i = 0; i + 1 < children.size(); i += 2) {
      const Setting& key = children[i];
      Setting& value = children[i + 1];
      if (!keys.insert(key.text()).second)
        fail(key.origin(), fmt::format("the key {} is given twice", in_quotes(key.text())));
      value.set_origin(key.origin());
      if (i == map.merge_key) {
        inherited = value.is_list() ? value.items() : Setting::List{value};
      } else {
        entries.emplace_back(key.text(), std::move(value));
      }
    }
    for (const Setting& base : inherited) {
      if (!base.is_map()) fail(base.origin(), "only maps can be merged with <<");
      for (const auto& entry : base.entries()) {
        if (keys.insert(entry.first).second) entries.push_back(entry);
      }
    }
    return entries;
  }

  void count(const Setting& value, const std::string& place, std::size_t depth) {
    if (value.is_text()) text_ += value.text().size();
    if (++values_ > most_values) fail(place, fmt::format("there are over {} keys and values", most_values));
    if (text_ > most_text) fail(place, fmt::format("aliases expand to over {} MB", most_text >> 20U));
    check_depth(depth, place);
  }

  void count_contents(const Setting& value, const std::string& place, std::size_t depth) {
    const auto count_child = [&](const Setting& child) {
      count(child, place, depth + 1);
      count_contents(child, place, depth + 1);
    };
    if (value.is_list()) std::ranges::for_each(value.items(), count_child);
    if (!value.is_map()) return;
    for (const auto& [key, child] : value.entries()) {
      count_child(key);
      count_child(child);
    }
  }

  void add_scalar(const YamlEvent& scalar) {
    if (!scalar.is_plain) return add(scalar.text, scalar);
    bool is_null = scalar.text.empty();
    if (open_.empty()) {
      is_null = is_null || unsets("", scalar.text);
    } else if (Collection& parent = open_.back(); parent.awaits_value()) {
      const std::string& key = parent.children.back().text();
      if (is_null && key.find(':') != std::string::npos)
        fail(scalar.place, fmt::format("{} is a key with no value; put a space after the colon", in_quotes(key)));
      is_null = is_null || unsets(key, scalar.text);
    } else if (parent.awaits_key() && scalar.text == "<<") {
      parent.merge_key = parent.children.size();
    }
    add(is_null ? Setting() : Setting(scalar.text), scalar);
  }

  void add_alias(const YamlEvent& alias) {
    const auto found = anchored_.find(alias.anchor);
    if (found == anchored_.end()) fail(alias.place, "an alias is nested in its own anchor");
    count_contents(found->second, alias.place, open_.size());
    add(found->second, {.place = alias.place});
  }

  void open(const YamlEvent& start) {
    check_depth(open_.size(), start.place);
    anchored_.erase(start.anchor);
    open_.push_back({start});
  }

  void close() {
    Collection closed = std::move(open_.back());
    open_.pop_back();
    add(closed.start.kind == Kind::map_start ? Setting(paired(closed)) : std::move(closed.children), closed.start);
  }

  void add(Setting value, const YamlEvent& start) {
    const std::string& place = start.place;
    count(value, place, open_.size());
    value.set_origin(place);
    if (start.anchor != 0) anchored_[start.anchor] = value;
    if (!open_.empty()) {
      if (open_.back().awaits_key() && !value.is_text()) fail(place, "a key must be text; put it in quotes");
      return open_.back().children.push_back(std::move(value));
    }
    if (value.is_null()) return;
    if (!result_.is_null()) fail(place, "a second document starts here; remove the --- line");
    result_ = std::move(value);
  }

  Setting result_;
  std::vector<Collection> open_;
  std::map<std::size_t, Setting> anchored_;
  std::size_t values_ = 0;
  std::size_t text_ = 0;
};

}  // namespace

Setting parse_yaml(const std::string& text, const std::string& source, bool with_lines) {
  TreeBuilder builder;
  read_yaml_events(text, source, with_lines, [&](const YamlEvent& event) { builder.take(event); });
  return std::move(builder.result());
}

bool unsets(std::string_view key, std::string_view word) {
  const std::string_view name = key.substr(key.rfind('.') + 1);
  return (word == "null" || word == "~") && name != "missing" && name != "target";
}

}  // namespace adanet
