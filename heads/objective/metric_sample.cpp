#include "heads/objective/metric_sample.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "adanet/base/random.h"
#include "adanet/data/split/sample_positions.h"

namespace adanet {
namespace {

/// A part may leave the metric undefined, as one of a single class does AUC.
constexpr std::size_t fewest_parts = 8;
/// A search makes hundreds of comparisons, so two would often be passed by luck.
constexpr double standard_errors = 3;

std::vector<Row> positions_in(std::span<const RowRange> ranges, std::size_t most) {
  std::vector<Row> all;
  for (const auto [first, count] : ranges) {
    for (std::size_t i = 0; i < count; ++i) all.push_back(static_cast<Row>(first + i));
  }
  std::vector<Row> positions = sample_positions(all.size(), most);
  for (Row& position : positions) position = all[position];
  return positions;
}

// Rows of one group, or of one stretch of time, are not independent evidence, and so share a part.
std::vector<std::vector<Row>> deal_into_parts(const MetricSample::Rows& rows, std::span<const Row> positions,
                                              std::size_t count) {
  const Dataset& data = rows.data;
  std::vector<std::uint32_t> times;
  for (std::size_t i = 0; i < positions.size() && !data.times.empty(); ++i)
    times.push_back(data.times[rows.rows[positions[i]]]);
  std::ranges::sort(times);
  const auto part_of = [&](Row row) {
    if (times.empty()) return Random(data.groups.empty() ? row : data.groups[row]).below(count);
    return static_cast<std::size_t>(std::ranges::lower_bound(times, data.times[row]) - times.begin()) * count /
           times.size();
  };
  std::vector<std::vector<Row>> parts(count);
  for (const Row position : positions) parts[part_of(rows.rows[position])].push_back(position);
  return parts;
}

std::size_t values_in_row(const Objective& objective) {
  const Schema& schema = objective.schema();
  return schema.prediction_width() + (objective.is_built_in() ? 0 : schema.features.size());
}

}  // namespace

std::size_t rows_to_sample(std::size_t width) { return std::clamp<std::size_t>(2'000'000 / width, 2'000, 20'000); }

MetricSample::MetricSample(const Objective& objective, const Rows& rows)
    : MetricSample(objective, rows, rows_to_sample(values_in_row(objective))) {}

MetricSample::MetricSample(const Objective& objective, const Rows& rows, std::size_t most_rows, std::size_t part_count)
    : objective_(objective) {
  const Dataset& data = rows.data;
  const std::vector<std::vector<Row>> parts = deal_into_parts(rows, positions_in(rows.ranges, most_rows), part_count);
  std::vector<Row> sampled;
  for (const std::vector<Row>& part : parts) {
    if (!part.empty()) parts_.push_back({positions_.size(), part.size()});
    positions_.insert(positions_.end(), part.begin(), part.end());
    for (const Row position : part) sampled.push_back(rows.rows[position]);
  }
  labels_ = gather_labels(data, sampled);
  if (!objective.is_built_in()) features_ = gather_rows(data.features, sampled);
}

bool MetricSample::can_compare() const { return parts_.size() >= fewest_parts; }

Examples MetricSample::examples(const Entry& entry) const {
  return {entry.logits, labels_.values, labels_.weights, features_, entry.predictions, entry.classes};
}

MetricSample::Entry MetricSample::predict(ConstView logits) const {
  Entry entry{.logits = gather_rows(logits, positions_)};
  entry.predictions = objective_.head().predict(entry.logits);
  return entry;
}

void MetricSample::decide_and_score(Entry& entry, Decisions decisions) const {
  entry.classes = decide(entry.predictions, objective_.schema().targets, decisions);
  entry.decisions = std::move(decisions);
  entry.loss = objective_.loss(examples(entry));
}

Decisions MetricSample::tune(ConstView logits, Tuning tuning) const {
  return objective_.tune(examples(predict(logits)), tuning);
}

MetricSample::Entry MetricSample::score(ConstView logits) const {
  Entry entry = predict(logits);
  decide_and_score(entry, objective_.tune(examples(entry), Tuning::rough));
  return entry;
}

MetricSample::Entry MetricSample::score(ConstView logits, Decisions decisions) const {
  Entry entry = predict(logits);
  decide_and_score(entry, std::move(decisions));
  return entry;
}

MetricSample::Lead MetricSample::lead_by_parts(const Entry& challenger, const Entry& holder) const {
  double parts = 0;
  double leads = 0;
  double squares = 0;
  for (const auto [first, count] : parts_) {
    const double lead = objective_.loss(examples(holder).slice(first, count)) -
                        objective_.loss(examples(challenger).slice(first, count));
    if (!std::isfinite(lead)) continue;
    parts += 1;
    leads += lead;
    squares += lead * lead;
  }
  if (parts < fewest_parts) return {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::quiet_NaN()};
  return {leads / parts, std::sqrt(std::max(squares - leads * leads / parts, 0.0) / (parts - 1) / parts)};
}

bool MetricSample::clearly_beats(const Entry& challenger, const Entry& holder) const {
  if (!(challenger.loss < holder.loss)) return false;
  const Lead lead = lead_by_parts(challenger, holder);
  return lead.mean > standard_errors * lead.standard_error;
}

}  // namespace adanet
