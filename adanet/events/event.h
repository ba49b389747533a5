#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace adanet::events {

struct Histogram {
  double min = 0;
  double max = 0;
  double count = 0;
  double sum = 0;
  double sum_squares = 0;
  /// Each bucket's upper limit, and how many values it holds.
  std::vector<double> limits;
  std::vector<double> counts;

  /// Equal buckets over the finite values. The others are left out.
  static Histogram of(std::span<const float> values);

  bool operator==(const Histogram&) const = default;
};

/// TensorBoard shows it as Markdown.
struct Text {
  std::string markdown;

  /// Shown as it is, whatever markup it holds.
  static Text verbatim(std::string_view text);

  bool operator==(const Text&) const = default;
};

struct Tensor {
  std::vector<std::size_t> dimensions;
  std::vector<float> values;
  /// Who the tensor is meant for, and a note to them.
  std::string plugin;
  std::string note;

  bool operator==(const Tensor&) const = default;
};

/// Tells readers to forget what earlier files of the run hold from this step on.
struct SessionStart {
  bool operator==(const SessionStart&) const = default;
};

struct Event {
  std::int64_t step = 0;
  std::string tag;
  std::variant<float, Histogram, Text, Tensor, SessionStart> value;

  bool operator==(const Event&) const = default;
};

}  // namespace adanet::events
