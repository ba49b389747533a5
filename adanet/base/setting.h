#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#pragma GCC visibility push(default)
namespace adanet {

/// A tree of plain values, as in YAML or JSON: specs, reports and a model's description. Maps keep their order.
class Setting {
 public:
  using List = std::vector<Setting>;
  using Map = std::vector<std::pair<std::string, Setting>>;

  Setting();
  Setting(bool value);
  Setting(std::int64_t value);
  Setting(double value);
  Setting(std::string value);
  Setting(const char* value);
  Setting(List value);
  Setting(Map value);
  template <std::integral T>
  Setting(T value) : Setting(static_cast<std::int64_t>(value)) {}

  // Out of line, because the recursive variant is slow to compile and nearly every file sees it.
  Setting(const Setting& other);
  Setting(Setting&& other) noexcept;
  Setting& operator=(const Setting& other);
  Setting& operator=(Setting&& other) noexcept;
  ~Setting();

  bool is_null() const { return std::holds_alternative<std::monostate>(value_); }
  bool is_flag() const { return std::holds_alternative<bool>(value_); }
  bool is_integer() const { return std::holds_alternative<std::int64_t>(value_); }
  bool is_number() const { return is_integer() || std::holds_alternative<double>(value_); }
  bool is_text() const { return std::holds_alternative<std::string>(value_); }
  bool is_list() const { return std::holds_alternative<List>(value_); }
  bool is_map() const { return std::holds_alternative<Map>(value_); }

  // Each throws an InputError if the value is of another kind. Null passes for an empty list or map.
  bool flag() const;
  std::int64_t integer() const;
  double number() const;
  const std::string& text() const;
  const List& items() const;
  const Map& entries() const;

  /// The entry under `key`, or null if there is none or this is no map.
  const Setting& operator[](std::string_view key) const;

  /// The entry under `key`, added if absent. Anything but a map becomes an empty map first.
  Setting& entry(std::string_view key);

  /// The value on one line, in YAML's flow style, for messages and listings.
  std::string to_string() const;

  /// Where the user wrote this, such as "spec.yaml:12". Comparisons ignore it.
  const std::string& origin() const { return origin_; }
  void set_origin(std::string origin) { origin_ = std::move(origin); }

  bool operator==(const Setting& other) const;

 private:
  template <class T>
  const T& get(std::string_view expected) const;

  std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Map> value_;
  std::string origin_;
};

}  // namespace adanet
#pragma GCC visibility pop
