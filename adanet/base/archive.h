#pragma once

#include <cstring>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>
#include "adanet/base/matrix.h"
#include "adanet/base/random.h"
#include "adanet/base/setting.h"

#pragma GCC visibility push(default)
namespace adanet {

/// Named values on their way to or from a checkpoint. One function describes both directions:
///
///   void archive(Archive& state) { state.field("steps", steps_).field("means", means_); }
///
/// A field may be a number, enum, string, Random, Matrix or Setting, a type with such a member function or with a free
/// `archive(Archive&, T&)`, or an optional, vector or map of those.
class Archive {
 public:
  /// One that takes values in.
  Archive() = default;
  /// One that hands out the values in `bytes`. It throws an InputError if they are malformed or lack a field.
  explicit Archive(std::string_view bytes);

  bool is_loading() const { return loading_; }
  bool has(const std::string& name) const { return fields_.contains(name); }
  std::string bytes() const;

  template <class T>
  Archive& field(const std::string& name, T& value) {
    if (loading_) {
      decode(find(name), value);
    } else {
      fields_[name] = encode(value);
    }
    return *this;
  }

  /// One that earlier checkpoints may lack. `value` then stays as it is.
  template <class T>
  Archive& optional_field(const std::string& name, T& value) {
    return loading_ && !has(name) ? *this : field(name, value);
  }

  /// Values that stay where they are. Their number must not have changed.
  Archive& in_place(const std::string& name, std::span<float> values);

  template <class T>
  static std::string encode(T& value) {
    if constexpr (is_plain<T>) {
      return {reinterpret_cast<const char*>(&value), sizeof value};
    } else if constexpr (is_plain_list<T>) {
      return {reinterpret_cast<const char*>(value.data()), value.size() * sizeof(typename T::value_type)};
    } else {
      Archive parts;
      parts.describe(value);
      return parts.bytes();
    }
  }

  template <class T>
  static void decode(std::string_view bytes, T& value) {
    if constexpr (is_plain<T>) {
      copy(bytes, &value, sizeof value);
    } else if constexpr (is_plain_list<T>) {
      value.resize(bytes.size() / sizeof(typename T::value_type));
      copy(bytes, value.data(), value.size() * sizeof(typename T::value_type));
    } else {
      Archive(bytes).describe(value);
    }
  }

 private:
  template <class T>
  static constexpr bool is_plain = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Random>;
  template <class T>
  static constexpr bool is_plain_list = requires(T list) {
    list.resize(0);
    requires std::is_arithmetic_v<typename T::value_type>;
  };

  static void copy(std::string_view bytes, void* destination, std::size_t size);
  const std::string& find(const std::string& name) const;

  void describe(Matrix& matrix);
  void describe(Setting& setting);

  template <class T>
  void describe(T& value) {
    if constexpr (requires { value.archive(*this); }) {
      value.archive(*this);
    } else {
      archive(*this, value);
    }
  }

  template <class T>
  void describe(std::optional<T>& value) {
    if (loading_) value.reset();
    if (loading_ && has("value")) value = T();
    if (value) field("value", *value);
  }

  template <class T>
  void describe(std::vector<T>& items) {
    if (loading_) items.resize(fields_.size());
    for (std::size_t i = 0; i < items.size(); ++i) field(std::to_string(i), items[i]);
  }

  template <class T>
  void describe(std::map<std::string, T>& entries) {
    if (loading_) entries.clear();
    for (const auto& stored : fields_) entries.try_emplace(stored.first);
    for (auto& [key, value] : entries) field(key, value);
  }

  template <class First, class Second>
  void describe(std::pair<First, Second>& pair) {
    field("first", pair.first).field("second", pair.second);
  }

  bool loading_ = false;
  std::map<std::string, std::string> fields_;
};

}  // namespace adanet
#pragma GCC visibility pop
