#include "adanet/data/summary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "adanet/text/text.h"

namespace adanet {
namespace {

std::string name_with_reading(const Feature& feature) {
  std::string name = in_quotes(feature.name);
  name += unit_remark(feature.notation);
  if (feature.notation.style == NumberStyle::comma) name += " (decimal comma)";
  const DateOrder order = feature.dates.or_else({feature.dates.dotted_order}).order;
  if (order != DateOrder::infer) name += order == DateOrder::day_first ? " (day first)" : " (month first)";
  return name;
}

}  // namespace

std::string_view unit_of(const Notation& notation) {
  if (notation.unit == "ones") return "";
  return notation.unit == "s" ? std::string_view("seconds") : notation.unit;
}

std::string unit_remark(const Notation& notation) {
  const std::string_view unit = unit_of(notation);
  return unit.empty() ? "" : fmt::format(" (in {})", printable(unit));
}

std::string column_kind(const Feature& feature) {
  switch (feature.part) {
    case Part::whole: return feature.type == ColumnType::numeric ? "numeric" : "categorical";
    case Part::clock: return "time";
    case Part::term:
    case Part::word:
    case Part::word_count: return "text";
    default: return "date";
  }
}

std::vector<std::string> summarize_columns(const Schema& schema) {
  if (const auto& image = schema.image) {
    return {
        fmt::format("images of {} by {}, with {}", image->height, image->width, counted(image->channels, "channel"))};
  }
  constexpr std::size_t most_shown = 8;
  std::vector<std::string> lines;
  for (const std::string kind : {"numeric", "categorical", "date", "time", "text"}) {
    std::vector<std::string> shown;
    std::size_t count = 0;
    for (std::size_t i = 0; i < schema.features.size(); ++i) {
      const Feature& feature = schema.features[i];
      if (column_kind(feature) != kind || (i > 0 && schema.features[i - 1].name == feature.name)) continue;
      if (++count <= most_shown) shown.push_back(name_with_reading(feature));
    }
    if (count > most_shown) shown.push_back(fmt::format("and {} more", count - most_shown));
    if (count > 0) lines.push_back(fmt::format("{}: {}", counted(count, kind + " column"), fmt::join(shown, ", ")));
  }
  return lines;
}

}  // namespace adanet
