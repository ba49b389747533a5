#include "adanet/base/setting.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "adanet/base/error.h"

namespace adanet {

Setting::Setting() = default;
Setting::Setting(bool value) : value_(value) {}
Setting::Setting(std::int64_t value) : value_(value) {}
Setting::Setting(double value) : value_(value) {}
Setting::Setting(std::string value) : value_(std::move(value)) {}
Setting::Setting(const char* value) : value_(std::string(value)) {}
Setting::Setting(List value) : value_(std::move(value)) {}
Setting::Setting(Map value) : value_(std::move(value)) {}
Setting::Setting(const Setting& other) = default;
Setting::Setting(Setting&& other) noexcept = default;
Setting& Setting::operator=(const Setting& other) = default;
Setting& Setting::operator=(Setting&& other) noexcept = default;
Setting::~Setting() = default;

template <class T>
const T& Setting::get(std::string_view expected) const {
  if (const T* value = std::get_if<T>(&value_)) return *value;
  throw InputError(fmt::format("expected {}, found {}", expected, to_string()));
}

bool Setting::flag() const { return get<bool>("true or false"); }
std::int64_t Setting::integer() const { return get<std::int64_t>("a whole number"); }
double Setting::number() const { return is_integer() ? static_cast<double>(integer()) : get<double>("a number"); }
const std::string& Setting::text() const { return get<std::string>("text"); }

const Setting::List& Setting::items() const {
  static const List none;
  return is_null() ? none : get<List>("a list");
}

const Setting::Map& Setting::entries() const {
  static const Map none;
  return is_null() ? none : get<Map>("a map");
}

const Setting& Setting::operator[](std::string_view key) const {
  static const Setting absent;
  if (!is_map()) return absent;
  for (const auto& [name, value] : entries()) {
    if (name == key) return value;
  }
  return absent;
}

Setting& Setting::entry(std::string_view key) {
  if (!is_map()) value_ = Map();
  Map& map = std::get<Map>(value_);
  for (auto& [name, value] : map) {
    if (name == key) return value;
  }
  return map.emplace_back(key, Setting()).second;
}

std::string Setting::to_string() const {
  if (is_null()) return "null";
  if (is_flag()) return flag() ? "true" : "false";
  if (is_integer()) return std::to_string(integer());
  if (is_number()) return fmt::format("{}", number());
  if (is_text()) return text();
  std::vector<std::string> parts;
  if (is_list()) {
    for (const Setting& item : items()) parts.push_back(item.to_string());
    return fmt::format("[{}]", fmt::join(parts, ", "));
  }
  for (const auto& [name, value] : entries()) parts.push_back(fmt::format("{}: {}", name, value.to_string()));
  return fmt::format("{{{}}}", fmt::join(parts, ", "));
}

bool Setting::operator==(const Setting& other) const {
  if (is_number() && other.is_number() && is_integer() != other.is_integer()) return number() == other.number();
  return value_ == other.value_;
}

}  // namespace adanet
