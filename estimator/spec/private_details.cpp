#include "estimator/spec/private_details.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "adanet/text/text.h"

namespace adanet {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

// A plugin may have a path under any key.
bool is_path(const Setting& setting, std::string_view key) {
  constexpr std::array<std::string_view, 8> path_keys{"file",         "split",       "train",  "test",
                                                      "train_labels", "test_labels", "labels", "plugins"};
  if (!setting.is_text()) return false;
  const std::string& text = setting.text();
  return std::ranges::count(path_keys, key.substr(key.rfind('.') + 1)) > 0 ||
         (text.size() > 1 && text.starts_with('/')) || text.starts_with("~/") || text.starts_with("../");
}

std::string last_name_of(std::string_view path) {
  path = path.substr(0, path.find_last_not_of('/') + 1);
  return std::string(path.substr(path.rfind('/') + 1));
}

void shorten_paths_of(const Setting& setting, std::string_view key, std::string& message) {
  if (setting.is_list()) {
    for (const Setting& item : setting.items()) shorten_paths_of(item, key, message);
  } else if (setting.is_map()) {
    for (const auto& [name, value] : setting.entries()) shorten_paths_of(value, name, message);
  } else if (is_path(setting, key) && setting.text().find('/') != nowhere) {
    const std::string& path = setting.text();
    for (std::size_t at = message.find(path); at != nowhere; at = message.find(path, at + 1))
      message.replace(at, path.size(), last_name_of(path));
  }
}

bool starts_word(std::string_view text, std::size_t at) {
  return at == 0 || std::string_view(" \n([").find(text[at - 1]) != nowhere;
}

/// How much of the text's start is the folder of a path.
std::size_t folder_length(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \n"));
  if (word.size() > 1 && word.starts_with('/')) {
    for (const char* end : {": ", "; ", ", but ", " '", "' ", " /", " (", "\n"}) text = text.substr(0, text.find(end));
    return text.rfind('/') + 1;
  }
  // A file's extension tells a relative path from km/h.
  const std::size_t dot = word.find('.', word.rfind('/'));
  const bool is_file =
      dot != nowhere && dot + 1 < word.size() && std::isalpha(static_cast<unsigned char>(word[dot + 1])) != 0;
  return is_file && !word.starts_with('\'') ? word.rfind('/') + 1 : 0;
}

std::size_t next_opening_quote(std::string_view text, std::size_t from) {
  std::size_t at = text.find('\'', from);
  while (at != nowhere && !starts_word(text, at)) at = text.find('\'', at + 1);
  return at;
}

// A cell may have apostrophes of its own, so its quotation ends at the last one before the next quotation.
std::size_t end_of_quotation(std::string_view text, std::size_t start) {
  for (std::size_t next = next_opening_quote(text, start + 1);; next = next_opening_quote(text, next + 1)) {
    const std::size_t last = text.substr(0, next).rfind('\'');
    if (last > start && !starts_word(text, last)) return last + 1;
    if (next == nowhere) return text.size();
  }
}

bool is_in_schema(std::string_view quotation, const Schema& schema) {
  const auto is_quoted = [&](const std::string& text) { return in_quotes(text) == quotation; };
  return std::ranges::any_of(schema.targets,
                             [&](const Target& target) {
                               return is_quoted(target.name) || std::ranges::any_of(target.classes, is_quoted);
                             }) ||
         std::ranges::any_of(schema.features, [&](const Feature& feature) {
           return quotation.substr(1).starts_with(feature.name) && is_quoted(feature.name);
         });
}

}  // namespace

Setting without_folders(const Setting& setting, std::string_view key) {
  if (setting.is_list()) {
    Setting::List items;
    for (const Setting& item : setting.items()) items.push_back(without_folders(item, key));
    return items;
  }
  if (!setting.is_map()) return is_path(setting, key) ? Setting(last_name_of(setting.text())) : setting;
  Setting::Map entries;
  for (const auto& [name, value] : setting.entries()) entries.emplace_back(name, without_folders(value, name));
  return entries;
}

std::string without_folders_in(std::string message, const Setting& spec) {
  shorten_paths_of(spec, "", message);
  for (std::size_t at = 0; at < message.size(); ++at) {
    const bool is_quoted_path = at > 0 && message[at - 1] == '\'' && message[at] == '/';
    if (starts_word(message, at) || is_quoted_path)
      message.erase(at, folder_length(std::string_view(message).substr(at)));
  }
  return message;
}

std::string without_cells_in(std::string_view message, const Schema& schema) {
  std::string shown;
  for (std::size_t start = next_opening_quote(message, 0); start != nowhere; start = next_opening_quote(message, 0)) {
    const std::size_t end = end_of_quotation(message, start);
    const std::string_view quotation = message.substr(start, end - start);
    shown += message.substr(0, start);
    const bool is_name = shown.ends_with("column ") || shown.ends_with("target ");
    shown += is_name || is_in_schema(quotation, schema) ? quotation : "'…'";
    message.remove_prefix(end);
  }
  return shown.append(message);
}

}  // namespace adanet
