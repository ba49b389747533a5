#pragma once

#include <memory>
#include <string_view>
#include <variant>
#include <vector>

#include "adanet/options/declare.h"

#pragma GCC visibility push(default)
namespace adanet {

/// Every type that a spec can name, by kind: builders, generators, optimizers and so on.
class Registry {
 public:
  struct Entry {
    std::string kind;
    std::string type;
    std::string help;
    Section section;
    std::function<std::shared_ptr<const void>(const Setting&, const Registry&)> make;
  };

  /// Registers `Derived` under its base class's `kind`. It is constructed from its `Options`, and also from this
  /// registry if it has parts of its own to make. A name that is taken is an error.
  template <class Base, std::derived_from<Base> Derived, Declared Options>
  void add(std::string type, std::string help) {
    const auto make = [](const Setting& values, const Registry& registry) -> std::shared_ptr<const Base> {
      if constexpr (std::is_constructible_v<Derived, Options, const Registry&>) {
        return std::make_shared<Derived>(from_setting<Options>(values), registry);
      } else if constexpr (std::is_empty_v<Options>) {
        return std::make_shared<Derived>();
      } else {
        return std::make_shared<Derived>(from_setting<Options>(values));
      }
    };
    insert({Base::kind, std::move(type), std::move(help), section_of<Options>(), make});
  }

  /// Registers an object that is already made, as a type that has no options.
  template <class Base>
  void add_made(std::string type, std::string help, const std::shared_ptr<const Base>& made) {
    insert(
        {Base::kind, std::move(type), std::move(help), {}, [made](const Setting&, const Registry&) { return made; }});
  }

  /// Registers the alternatives of a variant, which is a plain value and needs no making.
  template <Declared... Types>
  void describe(const std::variant<Types...>& /*any*/) {
    (insert({Types::kind, Types::type, Types::help, section_of<Types>(), nullptr}), ...);
  }

  /// Checks the options, fills in defaults and makes the object. Throws an InputError that lists what is wrong.
  template <class Base>
  std::shared_ptr<const Base> make(const Choice<Base>& choice) const {
    return std::static_pointer_cast<const Base>(make(Base::kind, choice.setting));
  }

  const std::vector<Entry>& entries() const { return entries_; }
  const Entry* find(std::string_view kind, std::string_view type) const;
  std::vector<std::string> types(std::string_view kind) const;

 private:
  friend void load_plugin(const std::string& library, Registry& registry);

  void insert(Entry entry);
  std::shared_ptr<const void> make(const std::string& kind, const Setting& setting) const;

  std::vector<Entry> entries_;
  /// Those that have registered, which must not do so again when both a spec and a flag name them.
  std::vector<const void*> plugins_;
};

struct NoOptions {
  void declare(OptionList& /*options*/) {}
};

}  // namespace adanet
#pragma GCC visibility pop
