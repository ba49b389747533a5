#include "estimator/compact/row_maker.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "adanet/base/parallel.h"
#include "adanet/data/encode/cell_encoder.h"
#include "adanet/kernels/arithmetic.h"

namespace adanet::compaction {
namespace {

/// A neighbour is the nearest of a few rows from this many round a row's place in the order.
constexpr std::size_t neighbourhood = 512;
constexpr std::size_t rows_compared = 32;

/// The chance that a column comes from the neighbour.
constexpr double from_neighbour = 0.5;
/// That a number lies anywhere between the row's and the neighbour's.
constexpr double in_between = 0.25;

/// Some of a column's numbers, rising.
std::vector<float> sample_of(ConstView rows, std::size_t column) {
  constexpr std::size_t size = 512;
  std::vector<float> sample;
  for (std::size_t row = 0; row < rows.rows; row += rows.rows / size + 1) {
    if (!std::isnan(rows(row, column))) sample.push_back(rows(row, column));
  }
  std::ranges::sort(sample);
  return sample;
}

float rank_among(std::span<const float> sample, float value) {
  constexpr float rank_of_missing = -0.5F;
  if (std::isnan(value)) return rank_of_missing;
  const auto equal = std::ranges::equal_range(sample, value);
  const auto twice_below = equal.begin() - sample.begin() + (equal.end() - sample.begin());
  return static_cast<float>(twice_below) / static_cast<float>(2 * sample.size() + 1);
}

/// Whether a value between two of the column's could occur. If it has only a few, they are likely all there are.
bool is_continuous(std::vector<float> sample) {
  constexpr std::ptrdiff_t few = 20;
  return std::ranges::unique(sample).begin() - sample.begin() > few;
}

}  // namespace

RowMaker::RowMaker(const Schema& schema, ConstView rows, Random random)
    : rows_(rows), points_(rows), order_(rows.rows) {
  const std::vector<Feature>& features = schema.features;
  std::vector<std::vector<float>> samples(features.size());
  for (std::size_t i = 0; i < features.size(); ++i) {
    const Feature& feature = features[i];
    if (feature.type == ColumnType::numeric && feature.part != Part::term) samples[i] = sample_of(rows, i);
    if (i > 0 && feature.name == features[i - 1].name && feature.part != Part::whole && !is_of_text(feature.part)) {
      units_.back() = {units_.back().first, units_.back().count + 1};
    } else {
      units_.push_back({.first = i, .can_lie_between = is_continuous(samples[i])});
    }
  }
  for (const TermList& list : term_lists(schema)) {
    Text& text = texts_.emplace_back(Text{list});
    for (std::size_t i = list.first; i-- > 0 && features[i].part == Part::word;) {
      if (const auto code = code_of_word(schema, list, features[i].word)) text.flags.emplace_back(i, *code);
    }
  }
  parallel_blocks(rows.rows, 1024, [&](std::size_t first, std::size_t count) {
    for (std::size_t i = 0; i < features.size(); ++i) {
      for (std::size_t row = first; row < first + count && features[i].type == ColumnType::numeric; ++row)
        points_(row, i) = rank_among(samples[i], rows(row, i));
    }
  });
  std::iota(order_.begin(), order_.end(), 0);
  random.shuffle(std::span(order_));
  arrange(order_, random);
}

// Halves the rows by which of two of them each is nearer to, and then halves each half.
void RowMaker::arrange(std::span<Row> rows, Random& random) const {
  if (rows.size() <= neighbourhood / 2) return;
  const auto left = points_.row(rows[random.below(rows.size())]);
  const auto right = points_.row(rows[random.below(rows.size())]);
  std::vector<std::pair<float, Row>> sides;
  sides.reserve(rows.size());
  for (const Row row : rows) {
    const auto point = points_.row(row);
    sides.emplace_back(kernels::capped_distance(point, left) - kernels::capped_distance(point, right), row);
  }
  const std::size_t half = rows.size() / 2;
  std::ranges::nth_element(sides, sides.begin() + static_cast<std::ptrdiff_t>(half));
  std::ranges::transform(sides, rows.begin(), &std::pair<float, Row>::second);
  arrange(rows.first(half), random);
  arrange(rows.subspan(half), random);
}

std::size_t RowMaker::neighbour_of(std::size_t place, Random& random) const {
  const std::size_t size = std::min(neighbourhood, order_.size());
  const std::size_t first = std::min(place - std::min(place, size / 2), order_.size() - size);
  const auto point = points_.row(order_[place]);
  Row nearest = order_[place];
  float least = std::numeric_limits<float>::infinity();
  for (std::size_t i = 0; i < rows_compared; ++i) {
    const Row other = order_[first + random.below(size)];
    if (const float distance = kernels::capped_distance(point, points_.row(other)); distance > 0 && distance < least) {
      least = distance;
      nearest = other;
    }
  }
  return nearest;
}

void RowMaker::fill(std::span<float> row, const Mix& mix, Random& random) const {
  const std::size_t place = random.below(order_.size());
  const auto own = rows_.row(order_[place]);
  const auto neighbour = rows_.row(neighbour_of(place, random));
  const auto stranger = rows_.row(random.below(rows_.rows));
  const double reach = random.uniform(mix.least_reach, 1);
  for (const auto& [first, count, can_lie_between] : units_) {
    const double draw = random.uniform() / reach;
    const auto source =
        draw < mix.from_stranger ? stranger : (draw < mix.from_stranger + from_neighbour ? neighbour : own);
    std::copy_n(&source[first], count, &row[first]);
    if (can_lie_between && random.uniform() < in_between * reach && !std::isnan(own[first] + neighbour[first]))
      row[first] = std::lerp(own[first], neighbour[first], static_cast<float>(random.uniform()));
  }
  for (const Text& text : texts_) text.tidy(row);
}

void RowMaker::Text::tidy(std::span<float> row) const {
  const std::span<float> codes = row.subspan(list.first, list.count);
  std::ranges::sort(codes, std::greater());
  std::ranges::fill(std::ranges::unique(codes), 0.F);
  for (const auto& [feature, code] : flags)
    row[feature] = std::ranges::binary_search(codes, code, std::greater()) ? 1 : 0;
}

Matrix RowMaker::make(std::size_t count, const Mix& mix, const Random& random) const {
  Matrix made(count, rows_.columns);
  parallel_blocks(count, 256, [&](std::size_t first, std::size_t size) {
    Random stream = random.fork(first);
    for (std::size_t row = first; row < first + size; ++row) fill(made.row(row), mix, stream);
  });
  return made;
}

}  // namespace adanet::compaction
