#include "adanet/model/format/stored_numbers.h"

#include <zstd.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>

#include "adanet/graph/op.h"
#include "model.pb.h"

namespace adanet {
namespace {

using Words = std::vector<std::uint32_t>;

/// So that a small file cannot ask for a huge allocation.
constexpr std::size_t most_numbers_per_byte = 64;

std::size_t stored_bytes(const stored::Numbers& message) {
  std::size_t bytes = 0;
  for (const std::string& plane : message.planes()) bytes += plane.size();
  return bytes;
}

std::string plane_of(const Words& words, int byte) {
  std::string plane(words.size(), '\0');
  std::ranges::transform(words, plane.begin(), [=](std::uint32_t word) { return static_cast<char>(word >> 8 * byte); });
  return plane;
}

/// The plane itself, if compressing gains nothing.
std::string compressed(std::string plane) {
  constexpr int level = 1;  // the gain is in coding bytes by frequency, not in finding repeats
  std::string frame(ZSTD_compressBound(plane.size()), '\0');
  const std::size_t size = ZSTD_compress(frame.data(), frame.size(), plane.data(), plane.size(), level);
  return ZSTD_isError(size) != 0 || size >= plane.size() ? std::move(plane) : frame.substr(0, size);
}

// Bytes of the same rank are alike, so each rank is compressed apart.
void store_words(const Words& words, stored::Numbers& message) {
  message.set_count(words.size());
  if (words.empty()) return;
  const auto bits = static_cast<int>(std::bit_width(std::ranges::max(words) | 1U));
  for (int byte = 0; 8 * byte < bits; ++byte) message.add_planes(compressed(plane_of(words, byte)));
  const std::size_t least_bytes = (words.size() + most_numbers_per_byte - 1) / most_numbers_per_byte;
  if (const std::size_t bytes = stored_bytes(message); bytes < least_bytes) {
    message.set_padding(std::string(least_bytes - bytes, '\0'));
  }
}

Words load_words(const stored::Numbers& message) {
  require(message.planes_size() <= 4 &&
              message.count() <= (stored_bytes(message) + message.padding().size()) * most_numbers_per_byte,
          "a list is longer than its bytes allow");
  Words words(message.count());
  std::string expanded(words.size(), '\0');
  for (int byte = 0; byte < message.planes_size(); ++byte) {
    const std::string& kept = message.planes(byte);
    const bool is_plain = kept.size() == words.size();
    require(is_plain || ZSTD_decompress(expanded.data(), expanded.size(), kept.data(), kept.size()) == words.size(),
            "a list cannot be decompressed");
    const std::string& plane = is_plain ? kept : expanded;
    for (std::size_t i = 0; i < words.size(); ++i) {
      words[i] |= std::uint32_t{static_cast<unsigned char>(plane[i])} << 8 * byte;
    }
  }
  return words;
}

/// The largest power of two of which every value is a small multiple, if there is one.
std::optional<double> common_step(std::span<const float> values) {
  constexpr int most_bits = 23;
  constexpr int fraction_bits = std::numeric_limits<float>::digits - 1;
  int lowest = 127;
  int highest = -127;
  for (const float value : values) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    if (bits == 0) continue;
    const int exponent = static_cast<int>(bits >> fraction_bits & 0xFFU) - 127;
    if (exponent == -127 || exponent == 128) return std::nullopt;  // −0, denormal or not finite
    lowest = std::min(lowest, exponent - fraction_bits + std::countr_zero(bits | 1U << fraction_bits));
    highest = std::max(highest, exponent);
    if (highest - lowest >= most_bits) return std::nullopt;
  }
  return std::ldexp(1.0, lowest);
}

}  // namespace

void store_numbers(std::span<const std::int32_t> values, stored::Numbers& message) {
  Words words(values.begin(), values.end());
  message.set_zigzag(std::ranges::any_of(values, [](std::int32_t value) { return value < 0; }));
  if (message.zigzag()) {
    for (std::uint32_t& word : words) word = word << 1U ^ (0 - (word >> 31U));
  }
  store_words(words, message);
}

void store_numbers(std::span<const float> values, stored::Numbers& message) {
  if (const std::optional<double> step = common_step(values)) {
    message.set_step(*step);
    std::vector<std::int32_t> steps(values.size());
    std::ranges::transform(values, steps.begin(),
                           [&](float value) { return static_cast<std::int32_t>(value / *step); });
    return store_numbers(steps, message);
  }
  // With the sign moved to the bottom, the top byte is the exponent.
  Words words(values.size());
  std::ranges::transform(values, words.begin(), [](float x) { return std::rotl(std::bit_cast<std::uint32_t>(x), 1); });
  store_words(words, message);
}

std::vector<std::int32_t> load_integers(const stored::Numbers& message) {
  Words words = load_words(message);
  if (message.zigzag()) {
    for (std::uint32_t& word : words) word = word >> 1U ^ (0 - (word & 1U));
  }
  return {words.begin(), words.end()};
}

std::vector<float> load_floats(const stored::Numbers& message) {
  const auto convert = [](const auto& numbers, const auto& to_float) {
    std::vector<float> values(numbers.size());
    std::ranges::transform(numbers, values.begin(), to_float);
    return values;
  };
  if (const double step = message.step(); step != 0) {
    return convert(load_integers(message), [=](std::int32_t steps) { return static_cast<float>(steps * step); });
  }
  return convert(load_words(message), [](std::uint32_t word) { return std::bit_cast<float>(std::rotr(word, 1)); });
}

}  // namespace adanet
