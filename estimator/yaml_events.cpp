#include "estimator/yaml_events.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <yaml.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "adanet/base/error.h"
#include "adanet/base/text.h"
#include "estimator/yaml_text.h"

namespace adanet {
namespace {

std::string text_at(const yaml_char_t* letters) {
  return letters == nullptr ? "" : reinterpret_cast<const char*>(letters);
}

/// In plainer words than libyaml's.
std::optional<std::string_view> usual_cause(std::string_view line, std::string_view problem) {
  const std::string_view content = trim(line);
  const auto mentions = [&](std::string_view words) { return problem.find(words) != std::string_view::npos; };
  if (line.find('\t') < line.find_first_not_of(" \t")) return "indent with spaces, not tabs";
  if (content.starts_with("```")) return "remove the ``` lines of Markdown";
  if (mentions("escape") || mentions("hexdecimal")) return "text with a backslash goes in single quotes";
  if (mentions("cannot start any token")) return "text that starts with @, % or ` goes in quotes";
  const bool has_outer_comma = content.starts_with(',') || content.ends_with(',');
  if (has_outer_comma && (mentions("document start") || mentions("node content"))) return "there is a stray comma";
  return std::nullopt;
}

class YamlParser {
 public:
  YamlParser(const std::string& text, std::string source, bool with_lines)
      : lines_(yaml_lines(text)),
        text_(fmt::format("{}", fmt::join(lines_, "\n"))),
        source_(std::move(source)),
        with_lines_(with_lines) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text_.data()), text_.size());
  }
  ~YamlParser() { yaml_parser_delete(&parser_); }
  YamlParser(const YamlParser&) = delete;
  YamlParser& operator=(const YamlParser&) = delete;

  void run(const std::function<void(const YamlEvent&)>& visit) {
    for (;;) {
      yaml_event_t event;
      if (yaml_parser_parse(&parser_, &event) == 0) refuse_syntax();
      const std::unique_ptr<yaml_event_t, void (*)(yaml_event_t*)> owner(&event, yaml_event_delete);
      if (event.type == YAML_STREAM_END_EVENT) return;
      if (const auto translated = translate(event)) visit(*translated);
    }
  }

 private:
  using Kind = YamlEvent::Kind;

  std::optional<YamlEvent> translate(const yaml_event_t& event) {
    const std::string at = place(event.start_mark.line);
    switch (event.type) {
      case YAML_SCALAR_EVENT: return scalar(event);
      case YAML_ALIAS_EVENT: return YamlEvent{Kind::alias, at, text_at(event.data.alias.anchor)};
      case YAML_SEQUENCE_START_EVENT:
        enter(event, event.data.sequence_start.style == YAML_BLOCK_SEQUENCE_STYLE);
        return YamlEvent{Kind::list_start, at, text_at(event.data.sequence_start.anchor)};
      case YAML_MAPPING_START_EVENT:
        enter(event, event.data.mapping_start.style == YAML_BLOCK_MAPPING_STYLE);
        return YamlEvent{Kind::map_start, at, text_at(event.data.mapping_start.anchor)};
      case YAML_SEQUENCE_END_EVENT:
      case YAML_MAPPING_END_EVENT: block_indents_.pop_back(); return YamlEvent{Kind::end, at};
      default: return std::nullopt;
    }
  }

  void enter(const yaml_event_t& start, bool is_block) {
    block_indents_.push_back(is_block ? std::optional(start.end_mark.column) : std::nullopt);
  }

  YamlEvent scalar(const yaml_event_t& event) {
    const auto& scalar = event.data.scalar;
    const std::size_t line = event.start_mark.line;
    if (line != last_scalar_end_) margin_ = indent_of(line);
    last_scalar_end_ = event.end_mark.line;
    if (scalar.style == YAML_SINGLE_QUOTED_SCALAR_STYLE || scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE)
      refuse_runaway_quote(line, event.end_mark.line);
    const std::string tag = text_at(scalar.tag);
    if (!tag.empty() && tag != "!" && !tag.starts_with("tag:yaml.org,2002:"))
      refuse(line, fmt::format("{} would be a tag; put the value in quotes", in_quotes(tag)));

    const std::string_view written(reinterpret_cast<const char*>(scalar.value), scalar.length);
    const bool is_bare = scalar.style == YAML_PLAIN_SCALAR_STYLE && tag != "!" && tag != YAML_STR_TAG;
    const std::string_view text = is_bare ? without_curly_quotes(written) : written;
    return {Kind::scalar, place(line), text_at(scalar.anchor), tag == YAML_NULL_TAG ? "" : std::string(text),
            tag == YAML_NULL_TAG || (is_bare && text == written)};
  }

  // YAML wants the later lines of quoted text indented under its key, which libyaml does not check. Lines that are not
  // are the keys after a quote that was left open. Between brackets, the margin stands for the key.
  void refuse_runaway_quote(std::size_t first, std::size_t last) const {
    if (block_indents_.empty() || first == last) return;
    const std::size_t outer = block_indents_.back().value_or(margin_);
    for (std::size_t line = first + 1; line <= last; ++line) {
      if (indent_of(line) > outer) continue;
      refuse(first, fmt::format("a quote is not closed until {}; close it, or indent the lines that belong to it",
                                with_lines_ ? fmt::format("line {}", last + 1) : "a later line"));
    }
  }

  [[noreturn]] void refuse_syntax() const {
    if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    if (parser_.error == YAML_READER_ERROR) {
      const std::string_view before = std::string_view(text_).substr(0, parser_.problem_offset);
      refuse(static_cast<std::size_t>(std::ranges::count(before, '\n')), parser_.problem);
    }
    const std::string_view problem = parser_.problem;
    const std::string_view context = parser_.context == nullptr ? "" : parser_.context;
    if (context == "while scanning a quoted scalar") refuse(parser_.context_mark.line, "a quote is never closed");
    const bool is_at_end = trim(line_at(parser_.problem_mark.line)).empty() && !context.empty();
    const std::size_t line = (is_at_end ? parser_.context_mark : parser_.problem_mark).line;
    const auto cause = usual_cause(line_at(line), problem);
    refuse(line, cause ? *cause : trim(fmt::format("{} {}", problem, context)));
  }

  std::string_view line_at(std::size_t line) const { return line < lines_.size() ? lines_[line] : std::string_view(); }
  /// A blank line is indented without end.
  std::size_t indent_of(std::size_t line) const { return line_at(line).find_first_not_of(' '); }
  std::string place(std::size_t line) const { return with_lines_ ? fmt::format("{}:{}", source_, line + 1) : source_; }

  [[noreturn]] void refuse(std::size_t line, std::string_view fault) const {
    throw InputError(fmt::format("{}: this is not valid YAML: {}", place(line), fault));
  }

  std::vector<std::string> lines_;
  std::string text_;
  std::string source_;
  bool with_lines_;
  yaml_parser_t parser_{};
  /// For each list or map that is open. Those in brackets have none.
  std::vector<std::optional<std::size_t>> block_indents_;
  /// The indent of the latest line that a scalar began on, and that does not carry on an earlier one.
  std::size_t margin_ = 0;
  std::optional<std::size_t> last_scalar_end_;
};

}  // namespace

void read_yaml_events(const std::string& text, const std::string& source, bool with_lines,
                      const std::function<void(const YamlEvent&)>& visit) {
  YamlParser(text, source, with_lines).run(visit);
}

}  // namespace adanet
