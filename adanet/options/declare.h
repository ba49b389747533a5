#pragma once

// Binds option declarations to the fields of a plain struct:
//
//   struct GatedOptions {
//     int width = 64;
//     void declare(OptionList& options) { options.add("width", width, "Units in the layer.").at_least(1); }
//   };
//
// The field gives the type and the default. It may be a bool, number, string, enum, another such struct, a
// std::variant of them or a Choice, or an optional, vector or map of those. A struct may also have
// `Problems check() const`.

#include <algorithm>
#include <limits>
#include <map>
#include <string_view>
#include <type_traits>

#include "adanet/options/option.h"

#pragma GCC visibility push(default)
namespace adanet {

/// How a field of type T is described, written to a Setting and read from a valid one.
template <class T>
struct Field;

class OptionList {
 public:
  template <class T>
  Option& add(std::string_view name, T& field, std::string_view help) {
    Option& option = start(name, help, Field<T>::write(field));
    Field<T>::describe(option);
    option.assign = [&field](const Setting& value) { field = Field<T>::read(value); };
    return option;
  }

  /// The fields' values, less those that are unset.
  Setting values() const;
  void assign(const Setting& values) const;

  /// The declarations, cut loose from the fields.
  std::vector<Option> release() &&;

 private:
  Option& start(std::string_view name, std::string_view help, Setting value);

  std::vector<Option> options_;
};

template <class T>
concept Declared = requires(T value, OptionList& options) { value.declare(options); };

template <Declared T>
Setting to_setting(T value) {
  OptionList options;
  value.declare(options);
  return options.values();
}

/// `values` must have passed `resolve`.
template <Declared T>
T from_setting(const Setting& values) {
  T value;
  OptionList options;
  value.declare(options);
  options.assign(values);
  return value;
}

template <Declared T>
Section section_of() {
  T defaults;
  OptionList options;
  defaults.declare(options);
  Section section{.options = std::move(options).release()};
  if constexpr (requires { defaults.check(); }) {
    section.check = [](const Setting& values) { return from_setting<T>(values).check(); };
  }
  return section;
}

/// `{type: TYPE}` followed by the entries of `options`.
Setting with_type(std::string_view type, const Setting& options = {});

/// A registered type of `Base` and its options. `Registry::make` turns it into the object.
template <class Base>
struct Choice {
  Setting setting;
};

template <>
struct Field<bool> {
  static void describe(Option& option) { option.form = Option::Form::flag; }
  static Setting write(bool value) { return value; }
  static bool read(const Setting& value) { return value.flag(); }
};

template <std::integral T>
struct Field<T> {
  static void describe(Option& option) {
    option.form = Option::Form::integer;
    if constexpr (std::is_unsigned_v<T>) option.at_least(0);
    if constexpr (sizeof(T) < sizeof(std::int64_t)) {
      option.between(std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
    }
  }
  static Setting write(T value) { return value; }
  static T read(const Setting& value) { return static_cast<T>(value.integer()); }
};

template <>
struct Field<double> {
  static void describe(Option& option) { option.form = Option::Form::number; }
  static Setting write(double value) { return value; }
  static double read(const Setting& value) { return value.number(); }
};

template <>
struct Field<std::string> {
  static void describe(Option& option) { option.form = Option::Form::text; }
  static Setting write(const std::string& value) { return value; }
  static std::string read(const Setting& value) { return value.text(); }
};

/// An enum needs a function `names_of(T)` beside it, which lists its values' names in order.
template <class T>
  requires std::is_enum_v<T>
struct Field<T> {
  static constexpr auto names = names_of(T{});

  static void describe(Option& option) { option.words.assign(names.begin(), names.end()); }
  static Setting write(T value) { return names.at(static_cast<std::size_t>(value)); }
  static T read(const Setting& value) { return static_cast<T>(std::ranges::find(names, value.text()) - names.begin()); }
};

template <Declared T>
struct Field<T> {
  static void describe(Option& option) {
    option.form = Option::Form::section;
    option.section = section_of<T>();
  }
  static Setting write(const T& value) { return to_setting(value); }
  static T read(const Setting& value) { return from_setting<T>(value); }
};

template <class Base>
struct Field<Choice<Base>> {
  static void describe(Option& option) {
    option.form = Option::Form::component;
    option.kind = Base::kind;
  }
  static Setting write(const Choice<Base>& value) { return value.setting; }
  static Choice<Base> read(const Setting& value) { return {value}; }
};

/// Each alternative has the constants `kind`, `type` and `help`, and is registered by `Registry::describe`.
template <Declared First, Declared... Rest>
struct Field<std::variant<First, Rest...>> {
  using Variant = std::variant<First, Rest...>;

  static void describe(Option& option) { Field<Choice<First>>::describe(option); }
  static Setting write(const Variant& value) {
    return std::visit([]<class T>(const T& chosen) { return with_type(T::type, to_setting(chosen)); }, value);
  }
  static Variant read(const Setting& value) {
    Variant chosen;
    read_if_chosen<First>(value, chosen);
    (read_if_chosen<Rest>(value, chosen), ...);
    return chosen;
  }

 private:
  template <class T>
  static void read_if_chosen(const Setting& value, Variant& chosen) {
    if (value["type"].text() == T::type) chosen = from_setting<T>(value);
  }
};

template <class T>
struct Field<std::optional<T>> {
  static void describe(Option& option) { Field<T>::describe(option); }
  static Setting write(const std::optional<T>& value) { return value ? Field<T>::write(*value) : Setting(); }
  static std::optional<T> read(const Setting& value) { return Field<T>::read(value); }
};

template <class T>
struct Field<std::vector<T>> {
  static void describe(Option& option) {
    Field<T>::describe(option);
    option.count = Option::Count::list;
  }
  static Setting write(const std::vector<T>& values) {
    Setting::List items;
    for (const T& value : values) items.push_back(Field<T>::write(value));
    return items;
  }
  static std::vector<T> read(const Setting& list) {
    std::vector<T> values;
    for (const Setting& item : list.items()) values.push_back(Field<T>::read(item));
    return values;
  }
};

template <class T>
struct Field<std::map<std::string, T>> {
  static void describe(Option& option) {
    Field<T>::describe(option);
    option.count = option.count == Option::Count::map ? Option::Count::table : Option::Count::map;
  }
  static Setting write(const std::map<std::string, T>& values) {
    Setting::Map entries;
    for (const auto& [key, value] : values) entries.emplace_back(key, Field<T>::write(value));
    return entries;
  }
  static std::map<std::string, T> read(const Setting& map) {
    std::map<std::string, T> values;
    for (const auto& [key, value] : map.entries()) values.emplace(key, Field<T>::read(value));
    return values;
  }
};

/// The word that stands for an enum's value in specs and files.
template <class T>
  requires std::is_enum_v<T>
std::string name_of(T value) {
  return Field<T>::write(value).text();
}

}  // namespace adanet
#pragma GCC visibility pop
