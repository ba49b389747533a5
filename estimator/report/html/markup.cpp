#include "estimator/report/html/markup.h"

#include <cmath>

namespace adanet::reporting {

Html::Html(std::string_view text) {
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (std::string_view("&<>\"'").find(letter) != std::string_view::npos) {
      source_ += fmt::format("&#{};", code);
    } else if (code < 0x20 && letter != '\n') {
      source_ += fmt::format("\\x{:02x}", code);
    } else {
      source_ += letter;
    }
  }
}

std::string shortened(std::string_view text, std::size_t characters) {
  std::size_t seen = 0;
  std::size_t last_kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if ((static_cast<unsigned char>(text[i]) & 0xC0U) == 0x80U) continue;  // inside a UTF-8 sequence
    if (++seen > characters) return std::string(text.substr(0, last_kept)) + "…";
    last_kept = i;
  }
  return std::string(text);
}

std::string number(double value) {
  if (std::isnan(value)) return "–";
  if (value == 0) return "0";
  return std::abs(value) >= 999.95 && std::abs(value) < 1e13 ? grouped(value) : fmt::format("{:#.4g}", value);
}

std::string grouped(double count) {
  std::string digits = fmt::format("{:.0f}", std::abs(count));
  for (auto end = std::ssize(digits) - 3; end > 0; end -= 3) digits.insert(digits.begin() + end, ',');
  return count <= -0.5 ? "-" + digits : digits;
}

std::string how_many(std::size_t count, std::string_view noun) {
  const char* plural = noun.ends_with('s') ? "es" : "s";
  return fmt::format("{} {}{}", grouped(static_cast<double>(count)), noun, count == 1 ? "" : plural);
}

std::string percent(double share) { return std::isnan(share) ? "–" : fmt::format("{:.1f}%", 100 * share); }

std::string duration(double seconds) {
  if (std::isnan(seconds)) return "–";
  if (seconds < 120) return fmt::format("{:.{}f} s", seconds, seconds < 1 ? 2 : 1);
  return seconds < 7200 ? fmt::format("{:.1f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace adanet::reporting
