#include <yaml.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "adanet/base/valid_utf8.h"
#include "adanet/data/unicode.h"
#include "estimator/yaml.h"

namespace adanet {
namespace {

// Whatever some version of YAML takes for a number, a date or a mark starts with no letter.
bool is_always_text(std::string text) {
  constexpr std::array keywords{"y", "n", "yes", "no", "on", "off", "true", "false", "null"};
  std::ranges::transform(text, text.begin(), ascii_lower);
  const bool starts_well = !text.empty() && ((text[0] >= 'a' && text[0] <= 'z') || text[0] == '/');
  const bool is_printable_ascii = std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
  return starts_well && is_printable_ascii && std::ranges::count(keywords, text) == 0;
}

// YAML 1.1 readers take 1e-05 for text, and 1.0e-05 for a number.
std::string with_point_before_exponent(std::string number) {
  const std::size_t exponent = number.find('e');
  if (exponent != std::string::npos && number.find('.') == std::string::npos) number.insert(exponent, ".0");
  return number;
}

class YamlEmitter {
 public:
  YamlEmitter() {
    if (yaml_emitter_initialize(&emitter_) == 0) throw std::bad_alloc();
    yaml_emitter_set_output(&emitter_, append, &written_);
    yaml_emitter_set_unicode(&emitter_, 1);
    yaml_emitter_set_width(&emitter_, -1);
  }
  ~YamlEmitter() { yaml_emitter_delete(&emitter_); }
  YamlEmitter(const YamlEmitter&) = delete;
  YamlEmitter& operator=(const YamlEmitter&) = delete;

  std::string document(const Setting& setting) {
    emit(yaml_stream_start_event_initialize, YAML_UTF8_ENCODING);
    emit(yaml_document_start_event_initialize, nullptr, nullptr, nullptr, implicit);
    value(setting);
    emit(yaml_document_end_event_initialize, implicit);
    emit(yaml_stream_end_event_initialize);
    return written_;
  }

 private:
  /// Leaves out a tag or a document's mark.
  static constexpr int implicit = 1;

  static int append(void* written, unsigned char* bytes, std::size_t size) {
    static_cast<std::string*>(written)->append(reinterpret_cast<const char*>(bytes), size);
    return 1;
  }

  void emit(auto initialize, auto... arguments) {
    yaml_event_t event;
    if (initialize(&event, arguments...) == 0 || yaml_emitter_emit(&emitter_, &event) == 0)
      throw std::runtime_error("cannot write YAML");
  }

  void scalar(std::string text, bool is_plain) {
    emit(yaml_scalar_event_initialize, nullptr, nullptr, reinterpret_cast<yaml_char_t*>(text.data()),
         static_cast<int>(text.size()), implicit, implicit,
         is_plain ? YAML_PLAIN_SCALAR_STYLE : YAML_DOUBLE_QUOTED_SCALAR_STYLE);
  }

  void value(const Setting& setting) {
    if (setting.is_list()) {
      const bool has_maps = std::ranges::any_of(setting.items(), &Setting::is_map);
      emit(yaml_sequence_start_event_initialize, nullptr, nullptr, implicit,
           has_maps ? YAML_BLOCK_SEQUENCE_STYLE : YAML_FLOW_SEQUENCE_STYLE);
      for (const Setting& item : setting.items()) value(item);
      emit(yaml_sequence_end_event_initialize);
    } else if (setting.is_map()) {
      emit(yaml_mapping_start_event_initialize, nullptr, nullptr, implicit, YAML_BLOCK_MAPPING_STYLE);
      for (const auto& [key, item] : setting.entries()) {
        value(key);
        value(item);
      }
      emit(yaml_mapping_end_event_initialize);
    } else if (setting.is_text()) {
      scalar(valid_utf8(setting.text()), is_always_text(setting.text()));
    } else {
      scalar(setting.is_number() ? with_point_before_exponent(setting.to_string()) : setting.to_string(), true);
    }
  }

  yaml_emitter_t emitter_{};
  std::string written_;
};

}  // namespace

std::string to_yaml(const Setting& setting) { return YamlEmitter().document(setting); }

}  // namespace adanet
