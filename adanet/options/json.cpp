#include "adanet/options/json.h"

#include <nlohmann/json.hpp>

#include "adanet/base/error.h"

namespace adanet {
namespace {

using Json = nlohmann::ordered_json;

Json as_json(const Setting& setting) {
  if (setting.is_null()) return nullptr;
  if (setting.is_flag()) return setting.flag();
  if (setting.is_integer()) return setting.integer();
  if (setting.is_number()) return setting.number();
  if (setting.is_text()) return setting.text();
  Json json = setting.is_list() ? Json::array() : Json::object();
  if (setting.is_list()) {
    for (const Setting& item : setting.items()) json.push_back(as_json(item));
  } else {
    for (const auto& [key, value] : setting.entries()) json[key] = as_json(value);
  }
  return json;
}

Setting from_json(const Json& json, int depth) {
  constexpr int deepest = 64;
  if (depth > deepest) throw InputError("the JSON is nested too deeply");
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number_integer()) return json.get<std::int64_t>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_array()) {
    Setting::List items;
    for (const Json& item : json) items.push_back(from_json(item, depth + 1));
    return items;
  }
  if (json.is_object()) {
    Setting::Map entries;
    for (const auto& entry : json.items()) entries.emplace_back(entry.key(), from_json(entry.value(), depth + 1));
    return entries;
  }
  return {};
}

}  // namespace

std::string to_json(const Setting& setting) {
  return as_json(setting).dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Setting parse_json(std::string_view text) {
  try {
    return from_json(Json::parse(text), 0);
  } catch (const Json::exception& error) {
    throw InputError(error.what());
  }
}

}  // namespace adanet
