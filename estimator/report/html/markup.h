#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <type_traits>

namespace adanet::reporting {

/// A piece of a page. Text gets into one only by being escaped, so a user's names can never become markup.
class Html {
 public:
  Html() = default;
  Html(std::string_view text);
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}

  /// Fills in a pattern of markup. Arguments other than numbers and Html are escaped.
  template <class... Arguments>
  static Html of(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
#if FMT_VERSION >= 100000
    return fill(pattern.get(), made_safe(arguments)...);
#else
    return fill(pattern, made_safe(arguments)...);
#endif
  }

  Html& operator+=(const Html& more) {
    source_ += more.source_;
    return *this;
  }
  friend Html operator+(Html first, const Html& second) { return std::move(first += second); }

  bool empty() const { return source_.empty(); }
  const std::string& source() const { return source_; }

 private:
  template <class T>
  static auto made_safe(const T& value) {
    static_assert(!std::is_same_v<T, char>, "a char would go in unescaped; pass it as text");
    if constexpr (std::is_arithmetic_v<T>) {
      return value;
    } else {
      return Html(value);
    }
  }

  template <class... Safe>
  static Html fill(fmt::string_view pattern, const Safe&... values) {
    Html filled;
    filled.source_ = fmt::vformat(pattern, fmt::make_format_args(values...));
    return filled;
  }

  std::string source_;
};

/// At most this many characters, the last of them an ellipsis if any were cut.
std::string shortened(std::string_view text, std::size_t characters);

/// Four significant digits, or a dash for NaN.
std::string number(double value);
/// "12,345".
std::string grouped(double count);
/// "12,345 rows".
std::string how_many(std::size_t count, std::string_view noun);
std::string percent(double share);
std::string duration(double seconds);

}  // namespace adanet::reporting

template <>
struct fmt::formatter<adanet::reporting::Html> : formatter<string_view> {
  auto format(const adanet::reporting::Html& html, format_context& context) const {
    return formatter<string_view>::format(html.source(), context);
  }
};
