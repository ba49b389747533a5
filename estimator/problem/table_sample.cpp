#include "estimator/problem/table_sample.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "adanet/base/hash.h"
#include "adanet/data/limits.h"
#include "adanet/data/split/row_keys.h"
#include "adanet/data/split/row_sampler.h"
#include "adanet/data/table/spellings.h"

namespace adanet {
namespace {

/// Numbers a target's classes across batches, before anything is known of it.
class ClassNumbers {
 public:
  /// For each row, or nothing for one with no label. Whatever cannot be a class is 0.
  std::vector<std::optional<std::uint32_t>> of(const Table& batch, const Column& target) {
    std::vector<std::optional<std::uint32_t>> by_code;
    for (const std::string& cell : target.spellings) {
      const bool is_missing = cell.empty() || batch.sentinels.has(cell);
      by_code.push_back(is_missing ? std::nullopt : std::optional(number_of(cell)));
    }
    std::vector<std::optional<std::uint32_t>> labels(batch.rows());
    for (std::size_t row = 0; row < labels.size(); ++row) {
      if (target.is_spelt()) labels[row] = by_code[target.codes[row]];
      if (!target.is_spelt() && !std::isnan(target.numbers[row])) labels[row] = 0;
    }
    return labels;
  }

 private:
  std::uint32_t number_of(const std::string& cell) {
    return known_.size() > 2 * most_classes ? 0 : known_.add(cell) + 1;
  }

  Spellings known_;
};

ReadingPlan plan_for_keys(const ReadingPlan& whole, const ValidationSpec& validation) {
  ReadingPlan plan = whole;
  plan.others = Reading::skip;
  plan.watch = nullptr;
  plan.sample = {};
  for (auto& [name, reading] : plan.columns) {
    if (name != plan.targets.front() && name != validation.group && name != validation.time) reading = Reading::skip;
  }
  return plan;
}

}  // namespace

RunBasis::Sample sample_table(const TableSource& source, const ReadingPlan& plan, const Spec& spec,
                              std::size_t wanted) {
  constexpr std::size_t batch_rows = 1U << 19U;
  const ValidationSpec& validation = spec.validation;
  const std::unique_ptr<Batches> batches = source.open(plan_for_keys(plan, validation));
  RowSampler sampler(wanted, Random(spec.seed).fork("table sample"));
  ClassNumbers classes;
  std::optional<TimeColumn> time;
  RunBasis::Sample sample;
  for (Table batch = batches->next(batch_rows); batch.rows() > 0; batch = batches->next(batch_rows)) {
    const auto labels = classes.of(batch, batch.column(plan.targets.front()));
    std::vector<bool> is_labelled(labels.size());
    std::transform(labels.begin(), labels.end(), is_labelled.begin(), [](auto label) { return label.has_value(); });
    batch.keep_rows(is_labelled);
    if (validation.time && !time && batch.rows() > 0) time.emplace(batch, *validation.time);
    const std::vector<double> times = time && batch.rows() > 0 ? time->read(batch) : std::vector<double>();
    const Column* const groups = validation.group ? &batch.column(*validation.group) : nullptr;
    std::size_t row = 0;
    for (const std::optional<std::uint32_t>& label : labels) {
      if (!label) continue;
      sampler.add({batch.lines[row], *label,
                   groups != nullptr ? std::optional(hash_of(groups->text(row))) : std::nullopt,
                   time ? std::optional(times[row]) : std::nullopt});
      ++row;
    }
    sample.table_rows += batch.rows();
  }
  const auto [lines, weights] = sampler.take();
  std::vector<std::uint32_t> bits(weights.size());
  std::ranges::transform(weights, bits.begin(), [](float weight) { return std::bit_cast<std::uint32_t>(weight); });
  sample.lines = PackedList(lines);
  sample.weights = PackedList(bits);
  return sample;
}

void weigh_sample(const RunBasis::Sample& sample, std::span<const std::size_t> lines, Dataset& rows) {
  if (sample.weights.size() == 0) return;
  const auto sampled = sample.lines.unpack<std::size_t>();
  const auto bits = sample.weights.unpack<std::uint32_t>();
  rows.weights.resize(lines.size(), 1);
  for (std::size_t row = 0, position = 0; row < lines.size(); ++row) {
    while (sampled.at(position) != lines[row]) ++position;
    rows.weights[row] *= std::bit_cast<float>(bits.at(position));
  }
}

}  // namespace adanet
