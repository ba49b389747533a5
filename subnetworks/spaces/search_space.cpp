#include "subnetworks/spaces/search_space.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/registry/range.h"

namespace adanet {
namespace {

/// A range of numbers, laid along 0 to 1.
class Scale {
 public:
  explicit Scale(const Range& range)
      : low_(range.values->items().front().number()),
        high_(range.values->items().back().number()),
        is_whole_(range.values->items().front().is_integer()),
        is_logarithmic_(range.kind == Range::Kind::log_uniform) {}

  Setting value_at(double position) const {
    const double along = std::lerp(start(), end(), position);
    const double value = is_logarithmic_ ? std::exp(along) : along;
    if (is_whole_) return static_cast<std::int64_t>(std::llround(std::clamp(value, low_, high_)));
    // Digits beyond a thousandth of the range would only clutter the reports.
    const double resolution = (end() - start()) * (is_logarithmic_ ? value : 1) / 1000;
    const double decimals = -std::floor(std::log10(resolution));
    const double unit = std::pow(10, std::abs(decimals));
    const double rounded = decimals > 0 ? std::round(value * unit) / unit : std::round(value / unit) * unit;
    return std::clamp(std::isfinite(rounded) ? rounded : value, low_, high_);
  }

  std::optional<double> position_of(const Setting& value) const {
    if (!value.is_number() || value.number() < low_ || value.number() > high_) return std::nullopt;
    return end() > start() ? (warped(value.number()) - start()) / (end() - start()) : 0.5;
  }

 private:
  double warped(double value) const { return is_logarithmic_ ? std::log(value) : value; }
  // The first and last whole numbers get as much room as those between.
  double start() const { return warped(low_ - (is_whole_ ? 0.5 : 0)); }
  double end() const { return warped(high_ + (is_whole_ ? 0.5 : 0)); }

  double low_;
  double high_;
  bool is_whole_;
  bool is_logarithmic_;
};

template <class Step>
std::string below(const std::string& path, const Step& step) {
  return fmt::format("{}/{}", path, step);
}

Setting fill(const Setting& space, const std::string& path, const Chooser& choose) {
  if (const std::optional<Range> range = as_range(space)) {
    if (range->kind != Range::Kind::choice) return Scale(*range).value_at(choose(path, 0));
    const Setting::List& choices = range->values->items();
    const std::size_t chosen = Coordinate{choices.size(), choose(path, choices.size())}.choice();
    return fill(choices[chosen], below(path, chosen), choose);
  }
  if (space.is_list()) {
    Setting::List items;
    for (const Setting& item : space.items()) items.push_back(fill(item, below(path, items.size()), choose));
    return items;
  }
  if (!space.is_map()) return space;
  Setting::Map entries;
  for (const auto& [key, value] : space.entries()) entries.emplace_back(key, fill(value, below(path, key), choose));
  return entries;
}

bool trace(const Setting& space, const Setting& options, const std::string& path, Point& point);

bool trace_range(const Range& range, const Setting& value, const std::string& path, Point& point) {
  if (range.kind != Range::Kind::choice) {
    const std::optional<double> position = Scale(range).position_of(value);
    if (position) point[path] = {0, *position};
    return position.has_value();
  }
  const Setting::List& choices = range.values->items();
  for (std::size_t i = 0; i < choices.size(); ++i) {
    Point within{{path, {choices.size(), (static_cast<double>(i) + 0.5) / static_cast<double>(choices.size())}}};
    if (!trace(choices[i], value, below(path, i), within)) continue;
    point.merge(within);
    return true;
  }
  return false;
}

bool trace(const Setting& space, const Setting& options, const std::string& path, Point& point) {
  if (const std::optional<Range> range = as_range(space)) return trace_range(*range, options, path, point);
  if (space.is_map()) {
    return std::ranges::all_of(space.entries(), [&](const auto& entry) {
      return trace(entry.second, options[entry.first], below(path, entry.first), point);
    });
  }
  if (!space.is_list() || !options.is_list()) return space == options;
  std::size_t index = 0;
  return std::ranges::equal(space.items(), options.items(), [&](const Setting& item, const Setting& value) {
    return trace(item, value, below(path, index++), point);
  });
}

}  // namespace

std::size_t Coordinate::choice() const {
  return std::min(static_cast<std::size_t>(position * static_cast<double>(choices)), choices - 1);
}

Coordinate Coordinate::moved(double reach, Random& random) const {
  if (choices > 0) return {choices, random.uniform() < reach ? random.uniform() : position};
  // It bounces off the ends.
  return {choices, std::abs(std::remainder(position + reach * random.normal(), 2))};
}

Setting fill_ranges(const Setting& space, const Chooser& choose) { return fill(space, "", choose); }

std::optional<Point> locate(const Setting& space, const Setting& options) {
  Point point;
  return trace(space, options, "", point) ? std::optional(std::move(point)) : std::nullopt;
}

}  // namespace adanet
