#include "adanet/data/split/row_sampler.h"

#include <algorithm>

namespace adanet {
namespace {

/// The value that has `rank` others before it, if there are that many.
template <class T, class Order = std::less<>>
std::optional<T> ranked(std::vector<T> values, std::size_t rank, Order order = {}) {
  if (rank >= values.size()) return std::nullopt;
  std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(rank), order);
  return values[rank];
}

std::size_t most_candidates(std::size_t wanted) { return wanted + wanted / 2 + 64; }

}  // namespace

RowSampler::RowSampler(std::size_t wanted, Random random) : wanted_(wanted), salt_(random.bits()) {
  candidates_.reserve(most_candidates(wanted));
}

std::uint32_t RowSampler::draw_for(const Keys& row) {
  constexpr std::size_t counted_groups = 1U << 21U;
  constexpr std::size_t fewest_groups = 32;
  if (row.group) {
    group_sizes_.resize(counted_groups);
    const std::uint64_t bits = Random(~salt_ ^ *row.group).bits();
    if (group_sizes_[bits % counted_groups]++ <= wanted_ / fewest_groups)
      return static_cast<std::uint32_t>(bits >> 32U);
  }
  return static_cast<std::uint32_t>(Random(salt_ ^ row.id).bits() >> 32U);
}

void RowSampler::add(const Keys& row) {
  has_times_ = row.time.has_value();
  if (row.label >= class_bounds_.size()) class_bounds_.resize(row.label + 1, no_bound);
  const Candidate candidate{row.id, row.time.value_or(0), draw_for(row), row.label};
  if (candidate.draw >= bound_for(candidate) && !is_latest(candidate)) return;
  candidates_.push_back(candidate);
  if (candidates_.size() >= most_candidates(wanted_)) prune();
}

void RowSampler::raise_latest_from() {
  std::vector<std::pair<double, std::size_t>> moments(candidates_.size());
  std::ranges::transform(candidates_, moments.begin(), &Candidate::moment);
  latest_from_ = ranked(std::move(moments), (wanted_ - 1) / 2, std::greater()).value_or(latest_from_);
}

// The classes' own rows take at most an eighth of the sample, and a few thousand show any class well enough.
void RowSampler::lower_class_bounds() {
  constexpr std::size_t enough_rows = 2000;
  const std::size_t rows = std::min(wanted_ / (8 * class_bounds_.size()), enough_rows);
  std::vector<std::vector<std::uint32_t>> draws(class_bounds_.size());
  for (const Candidate& row : candidates_) {
    if (!is_latest(row) && row.draw < class_bounds_[row.label]) draws[row.label].push_back(row.draw);
  }
  for (std::size_t label = 0; label < draws.size(); ++label) {
    if (const auto bound = ranked(std::move(draws[label]), rows)) class_bounds_[label] = *bound;
  }
}

void RowSampler::lower_bound() {
  std::vector<std::uint32_t> draws;
  draws.reserve(candidates_.size());
  std::size_t room = wanted_;
  for (const Candidate& row : candidates_) {
    if (is_latest(row) || row.draw < class_bounds_[row.label]) {
      --room;
    } else if (row.draw < bound_) {
      draws.push_back(row.draw);
    }
  }
  if (const auto bound = ranked(std::move(draws), room)) bound_ = *bound;
}

// Bounds only ever tighten, so no row that was passed over could be wanted later.
void RowSampler::prune() {
  if (candidates_.empty()) return;
  if (has_times_) raise_latest_from();
  lower_class_bounds();
  lower_bound();
  std::erase_if(candidates_, [&](const Candidate& row) { return row.draw >= bound_for(row) && !is_latest(row); });
}

RowSampler::Sample RowSampler::take() {
  prune();
  Sample sample{std::vector<std::size_t>(candidates_.size())};
  std::ranges::transform(candidates_, sample.ids.begin(), &Candidate::id);
  const auto weight_of = [&](const Candidate& row) {
    return is_latest(row) ? 1 : static_cast<float>(static_cast<double>(bound_) / static_cast<double>(bound_for(row)));
  };
  if (std::ranges::any_of(candidates_, [&](const Candidate& row) { return weight_of(row) < 1; })) {
    sample.weights.resize(candidates_.size());
    std::ranges::transform(candidates_, sample.weights.begin(), weight_of);
  }
  candidates_ = std::vector<Candidate>();
  return sample;
}

}  // namespace adanet
