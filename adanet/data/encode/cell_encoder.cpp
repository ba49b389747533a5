#include "adanet/data/encode/cell_encoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/base/error.h"
#include "adanet/data/cells/date_reading.h"
#include "adanet/data/cells/dates.h"
#include "adanet/data/cells/number_reader.h"
#include "adanet/data/cells/padding.h"
#include "adanet/text/terms.h"
#include "adanet/text/text.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

bool is_of_date(Part part) { return part != Part::whole && part != Part::clock && !is_of_text(part); }

std::span<const Feature> features_of_column(std::span<const Feature> rest) {
  std::size_t count = 1;
  while (count < rest.size() && rest[count].part != Part::whole && rest[count].name == rest[0].name) ++count;
  return rest.first(count);
}

}  // namespace

CellEncoder::CellEncoder(const Schema& schema, std::size_t first_feature)
    : features_(features_of_column(std::span(schema.features).subspan(first_feature))),
      sentinels_(schema.missing),
      levels_(feature().levels) {
  const Feature& first = feature();
  is_plain_ =
      !takes_text() && first.part == Part::whole && first.offset == 0 && first.magnitude == 1 && sentinels_.empty();
  for (std::size_t i = 0; i < width(); ++i) {
    if (features_[i].part == Part::word) words_.emplace(features_[i].word, i);
    if (features_[i].part != Part::term || term_features_++ > 0) continue;
    for (float code = 0; const std::string& term : features_[i].levels) terms_.emplace(term, ++code);
  }
}

bool CellEncoder::takes_text() const { return feature().type == ColumnType::categorical || is_of_text(feature().part); }

CellEncoder::Found CellEncoder::encode_level(std::optional<std::size_t> level, bool is_missing,
                                             std::span<float> features) const {
  features[0] = level ? static_cast<float>(*level + 1) : 0;
  if (level) return Found::value;
  return is_missing ? Found::missing : Found::unseen_category;
}

CellEncoder::Found CellEncoder::encode_words(std::string_view text, std::span<float> features) const {
  const std::vector<std::string> words = split_words(text);
  for (std::size_t i = 0; i < width(); ++i) {
    features[i] = features_[i].part == Part::word_count ? static_cast<float>(words.size()) : 0;
  }
  for (const std::string& word : words) {
    if (const auto found = words_.find(word); found != words_.end()) features[found->second] = 1;
  }
  if (term_features_ == 0) return Found::value;
  std::vector<float> codes;
  for_each_term(words, [&](std::string_view term) {
    if (const auto found = terms_.find(term); found != terms_.end()) codes.push_back(found->second);
  });
  std::ranges::sort(codes, std::greater());
  codes.erase(std::ranges::unique(codes).begin(), codes.end());
  codes.resize(term_features_);
  std::ranges::copy(codes, &features[width() - term_features_]);
  return Found::value;
}

double CellEncoder::read_number(std::string_view cell) const {
  const Notation& notation = feature().notation;
  const auto refuse = [&](std::string_view fault) {
    return InputError(fmt::format("column {} {}", in_quotes(feature().name), fault));
  };
  if (feature().part != Part::whole && sentinels_.has(cell)) return missing_value;
  if (is_of_date(feature().part)) {
    std::optional<double> days = read_date(cell, feature().dates, notation);
    if (!days) days = read_date(cell, {.last_short_year = feature().dates.last_short_year});
    return days ? *days : throw refuse(date_fault(cell, feature().dates));
  }
  if (feature().part == Part::clock) {
    const std::optional<double> seconds = read_clock(cell, notation);
    return seconds ? *seconds : throw refuse(clock_fault(cell));
  }
  // As in a file of this cell alone: training's separator comes first, and the other is taken only where it leaves no
  // doubt.
  const bool had_commas = notation.style == NumberStyle::comma;
  const Decimal trained = had_commas ? Decimal::comma : Decimal::point;
  NumberReader reader(trained, sentinels_, {}, notation);
  if (had_commas && cell.find('.') != std::string_view::npos && is_doubtful(cell)) {
    throw refuse(
        fmt::format("has {}, whose point could be a thousands or a decimal separator; pass a number", in_quotes(cell)));
  }
  std::optional<double> number = reader.read(cell);
  if (!number) number = NumberReader(had_commas ? Decimal::point : Decimal::comma, sentinels_, {}, notation).read(cell);
  return number ? *number : throw refuse(reader.fault(cell, "correct it or leave it empty"));
}

CellEncoder::Found CellEncoder::encode(std::string_view cell, std::span<float> features) const {
  cell = unpadded(cell);
  if (!takes_text()) return encode(read_number(cell), features);
  const bool is_missing = cell.empty() || sentinels_.has(cell);
  if (is_of_text(feature().part)) return encode_words(is_missing ? "" : cell, features);
  if (is_missing) return encode_level(std::nullopt, true, features);
  return encode_level(levels_.find(cell), false, features);
}

CellEncoder::Found CellEncoder::encode_any_number(double number, std::span<float> features) const {
  const Part first = feature().part;
  const bool is_missing = !std::isfinite(number) || (first == Part::whole && sentinels_.has_number(number));
  if (is_of_text(first)) return encode_words(is_missing ? "" : fmt::to_string(number), features);
  if (takes_text()) return encode_level(is_missing ? std::nullopt : levels_.find(number), is_missing, features);
  if (is_missing) number = missing_value;
  for (std::size_t i = 0; i < width(); ++i) {
    const Feature& each = features_[i];
    features[i] =
        to_float32(((is_of_date(first) ? date_part(number, each.part) : number) - each.offset) / each.magnitude);
  }
  return is_missing ? Found::missing : Found::value;
}

std::vector<CellEncoder> cell_encoders(const Schema& schema) {
  std::vector<CellEncoder> encoders;
  for (std::size_t first = 0; first < schema.features.size();) first += encoders.emplace_back(schema, first).width();
  return encoders;
}

}  // namespace adanet
