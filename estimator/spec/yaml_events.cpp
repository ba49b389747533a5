#include "estimator/spec/yaml_events.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <sstream>
#include <vector>

#include "adanet/base/error.h"
#include "adanet/text/text.h"
#include "estimator/spec/yaml_text.h"

namespace adanet {
namespace {

constexpr std::string_view yaml_blanks = " \t\r\n";
constexpr std::string_view standard_tags = "tag:yaml.org,2002:";

/// In plainer words than yaml-cpp's.
std::string usual_cause(std::string_view line, std::string_view problem) {
  const auto mentions = [&](std::string_view words) { return problem.find(words) != std::string_view::npos; };
  if (line.find('\t') < line.find_first_not_of(" \t")) return "indent with spaces, not tabs";
  if (trim(line).starts_with("```")) return "remove the ``` lines of Markdown";
  if (mentions("escape") || mentions("hex")) return "text with a backslash goes in single quotes";
  if (mentions("unknown token")) return "text that starts with @, % or ` goes in quotes";
  if (mentions("anchor is not defined")) return "an alias has no anchor before it; text with a * goes in quotes";
  return printable(problem);
}

/// yaml-cpp reads the escapes \_ and \N as one byte each, where UTF-8 has two.
std::string with_whole_letters(std::string text) {
  for (std::size_t at = 0; at < text.size();) {
    if (std::countl_one(static_cast<unsigned char>(text[at])) == 1) text.insert(at, 1, '\xC2');
    at += static_cast<std::size_t>(std::max(std::countl_one(static_cast<unsigned char>(text[at])), 1));
  }
  return text;
}

/// Passes on yaml-cpp's events. It takes an open quote for text, and does not say how a null was spelt, so both are
/// looked up in the source.
class YamlParser final : public YAML::EventHandler {
 public:
  using Visit = std::function<void(const YamlEvent&)>;

  YamlParser(const std::string& text, std::string source, bool with_lines, Visit visit)
      : lines_(yaml_lines(text)),
        text_(fmt::format("{}{}", fmt::join(lines_, "\n"), text.ends_with('\n') ? "" : "\n")),
        source_(std::move(source)),
        with_lines_(with_lines),
        visit_(std::move(visit)) {}

  void run() {
    try {
      std::istringstream stream(text_);
      YAML::Parser parser(stream);
      while (parser.HandleNextDocument(*this)) {
      }
    } catch (const YAML::Exception& error) {
      const std::size_t line = line_of(error.mark);
      refuse(line, usual_cause(lines_[line], error.msg));
    }
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // At a stray comma, yaml-cpp would report empty documents for ever.
    if (mark.pos == document_start_) refuse(line_of(mark), "there is a stray comma or bracket");
    document_start_ = mark.pos;
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({Kind::scalar, place(line_of(mark)), anchor, std::string(null_word(content_at(mark))), true});
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& written) override {
    const std::size_t line = line_of(mark);
    if (tag != "?" && tag != "!" && !tag.starts_with(standard_tags))
      refuse(line, fmt::format("{} would be a tag; put the value in quotes", in_quotes(tag)));
    if (line != last_scalar_end_) margin_ = indent_of(line);
    last_scalar_end_ = line;

    const std::string_view content = content_at(mark);
    if (content.starts_with('"') || content.starts_with('\'')) {
      check_quote(content, line);
      return add({Kind::scalar, place(line), anchor, with_whole_letters(written), false});
    }
    const std::string_view type =
        tag.starts_with(standard_tags) ? std::string_view(tag).substr(standard_tags.size()) : "";
    const bool is_bare = tag != "!" && type != "str";
    const std::string_view text = is_bare ? without_curly_quotes(written) : written;
    if (is_bare && text.starts_with("“") && text.find("”") == std::string_view::npos)
      refuse(line, "a curly quote is cut off by a comma, a colon or a #; use straight quotes");
    add({Kind::scalar, place(line), anchor, type == "null" ? "" : std::string(text), is_bare && text == written});
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({Kind::alias, place(line_of(mark)), anchor});
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(Kind::list_start, mark, anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(Kind::map_start, mark, anchor, style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  using Kind = YamlEvent::Kind;

  struct Collection {
    bool is_map = false;
    /// One in brackets has none.
    std::optional<std::size_t> indent;
    std::size_t children = 0;
  };

  void add(const YamlEvent& event) {
    if (!open_.empty()) ++open_.back().children;
    visit_(event);
  }

  void open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor, YAML::EmitterStyle::value style) {
    add({kind, place(line_of(mark)), anchor});
    const std::string_view before = text_before(content_at(mark));
    const std::size_t column = before.size() - (before.rfind('\n') + 1);
    open_.push_back(
        {kind == Kind::map_start, style == YAML::EmitterStyle::Block ? std::optional(column) : std::nullopt});
  }

  void close() {
    open_.pop_back();
    visit_({Kind::end});
  }

  /// The source from a value on, past its anchor and its tag.
  std::string_view content_at(const YAML::Mark& mark) const {
    auto at = static_cast<std::size_t>(mark.pos);
    while (at < text_.size() && (text_[at] == '&' || text_[at] == '!'))
      at = text_.find_first_not_of(yaml_blanks, text_.find_first_of(yaml_blanks, at));
    return std::string_view(text_).substr(std::min(at, text_.size()));
  }

  std::string_view text_before(std::string_view content) const { return {text_.data(), content.data()}; }

  /// A value that was left out is reported at what follows it, which may be a key that is spelt like a null.
  std::string_view null_word(std::string_view content) const {
    const std::size_t end = std::min(content.find_first_of(":,]}#\n"), content.size());
    const std::string_view word = trim(content.substr(0, end));
    const bool awaits_key = !open_.empty() && open_.back().is_map && open_.back().children % 2 == 0;
    if (!awaits_key && content.substr(end).starts_with(':')) return "";
    return word == "null" || word == "Null" || word == "NULL" || word == "~" ? word : "";
  }

  // YAML wants the later lines of quoted text indented under its key. Lines that are not are the keys after a quote
  // that was left open. Between brackets, the margin stands for the key.
  void check_quote(std::string_view content, std::size_t first) {
    const auto size = quoted_size(content);
    if (!size) refuse(first, "a quote is never closed");
    const std::size_t last = first + static_cast<std::size_t>(std::ranges::count(content.substr(0, *size), '\n'));
    last_scalar_end_ = last;
    if (open_.empty()) return;
    const std::size_t outer = open_.back().indent.value_or(margin_);
    for (std::size_t line = first + 1; line <= last; ++line) {
      if (indent_of(line) > outer) continue;
      refuse(first, fmt::format("a quote is not closed until {}; close it, or indent the lines that belong to it",
                                with_lines_ ? fmt::format("line {}", last + 1) : "a later line"));
    }
  }

  /// What is found at the end of the text is put on its last line.
  std::size_t line_of(const YAML::Mark& mark) const {
    const std::size_t last = lines_.size() - (lines_.size() > 1 && lines_.back().empty() ? 2 : 1);
    return std::min(static_cast<std::size_t>(std::max(mark.line, 0)), last);
  }
  /// A blank line is indented without end.
  std::size_t indent_of(std::size_t line) const { return lines_[line].find_first_not_of(' '); }
  std::string place(std::size_t line) const { return with_lines_ ? fmt::format("{}:{}", source_, line + 1) : source_; }

  [[noreturn]] void refuse(std::size_t line, std::string_view fault) const {
    throw InputError(fmt::format("{}: this is not valid YAML: {}", place(line), fault));
  }

  std::vector<std::string> lines_;
  /// Ends with a line break, without which yaml-cpp reports an open quote at the end, and not where it is.
  std::string text_;
  std::string source_;
  bool with_lines_;
  Visit visit_;
  int document_start_ = -1;
  std::vector<Collection> open_;
  /// The indent of the latest line that a scalar began on, and that does not carry on an earlier one.
  std::size_t margin_ = 0;
  std::optional<std::size_t> last_scalar_end_;
};

}  // namespace

void read_yaml_events(const std::string& text, const std::string& source, bool with_lines,
                      const std::function<void(const YamlEvent&)>& visit) {
  YamlParser(text, source, with_lines, visit).run();
}

}  // namespace adanet
