#include "estimator/yaml.h"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "adanet/base/error.h"
#include "adanet/base/text.h"

namespace adanet {
namespace {

// These count what aliases expand to, so that a few lines cannot grow without bound.
constexpr std::size_t most_values = 100'000;
constexpr std::size_t most_text = std::size_t{8} << 20U;

/// Builds a Setting from the parser's events, and stops at the first one that is past a limit.
class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(std::string source, bool with_lines) : source_(std::move(source)), with_lines_(with_lines) {}

  Setting& result() { return result_; }

  std::string origin(const YAML::Mark& mark) const {
    return with_lines_ && !mark.is_null() ? fmt::format("{}:{}", source_, mark.line + 1) : source_;
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // At a stray comma, yaml-cpp would report empty documents for ever.
    if (mark.pos == document_start_) throw YAML::ParserException(mark, "a stray comma or bracket");
    document_start_ = mark.pos;
    anchored_.clear();
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add({}, origin(mark), anchor); }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& text) override {
    add(text, origin(mark), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (!anchored_.contains(anchor)) fail(origin(mark), "an alias is nested in its own anchor");
    count_contents(anchored_[anchor], origin(mark), open_.size());
    add(anchored_[anchor], origin(mark), YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(mark, anchor);
  }
  void OnSequenceEnd() override { close(std::move(open_.back().children)); }
  void OnMapEnd() override { close(paired(std::move(open_.back().children))); }

 private:
  /// A list or map whose end has not come yet. A map's children are its keys and values in turn.
  struct Collection {
    std::string origin;
    YAML::anchor_t anchor;
    Setting::List children;
  };

  [[noreturn]] static void fail(const std::string& place, const std::string& message) {
    throw InputError(fmt::format("{}: {}", place, message));
  }

  static void check_depth(std::size_t depth, const std::string& place) {
    if (depth > deepest_nesting) fail(place, fmt::format("values are nested over {} deep", deepest_nesting));
  }

  static Setting::Map paired(Setting::List children) {
    Setting::Map entries;
    Setting::List inherited;
    std::set<std::string> keys;
    for (std::size_t i = 0; i + 1 < children.size(); i += 2) {
      const Setting& key = children[i];
      Setting& value = children[i + 1];
      if (!key.is_text()) fail(key.origin(), "a key must be text; put it in quotes");
      if (!keys.insert(key.text()).second)
        fail(key.origin(), fmt::format("the key {} is given twice", in_quotes(key.text())));
      value.set_origin(key.origin());
      if (key.text() == "<<") {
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

  void open(const YAML::Mark& mark, YAML::anchor_t anchor) {
    check_depth(open_.size(), origin(mark));
    open_.push_back({origin(mark), anchor});
  }

  void close(Setting value) {
    const Collection collection = std::move(open_.back());
    open_.pop_back();
    add(std::move(value), collection.origin, collection.anchor);
  }

  void add(Setting value, const std::string& place, YAML::anchor_t anchor) {
    count(value, place, open_.size());
    value.set_origin(place);
    if (anchor != YAML::NullAnchor) anchored_[anchor] = value;
    if (!open_.empty()) return open_.back().children.push_back(std::move(value));
    if (value.is_null()) return;
    if (!result_.is_null()) fail(place, "a second document starts here; remove the --- line");
    result_ = std::move(value);
  }

  std::string source_;
  bool with_lines_;
  Setting result_;
  std::vector<Collection> open_;
  std::map<YAML::anchor_t, Setting> anchored_;
  int document_start_ = -1;
  std::size_t values_ = 0;
  std::size_t text_ = 0;
};

}  // namespace

Setting parse_yaml(const std::string& text, const std::string& source, bool with_lines) {
  TreeBuilder builder(source, with_lines);
  try {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
    return std::move(builder.result());
  } catch (const YAML::Exception& error) {
    const bool has_tabs = text.starts_with('\t') || text.find("\n\t") != std::string::npos;
    throw InputError(fmt::format("{}: this is not valid YAML: {}{}", builder.origin(error.mark), printable(error.msg),
                                 has_tabs ? "; indent with spaces, not tabs" : ""));
  }
}

}  // namespace adanet
