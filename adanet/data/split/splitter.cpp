#include "adanet/data/split/splitter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "adanet/base/error.h"
#include "adanet/data/split/subset.h"

namespace adanet {
namespace {

using Parts = std::vector<std::vector<Row>>;
using Units = std::vector<std::span<const Row>>;

constexpr std::size_t cross_fit_parts = 5;

std::vector<Row> joined(std::span<const std::vector<Row>> parts) {
  std::vector<Row> rows;
  for (const auto& part : parts) rows.insert(rows.end(), part.begin(), part.end());
  return rows;
}

// Consecutive stretches, each of at least one unit while units last.
Parts cut_in_order(const Units& units, std::size_t rows, std::span<const double> shares) {
  Parts parts(shares.size());
  const double rows_per_share = static_cast<double>(rows) / std::accumulate(shares.begin(), shares.end(), 0.0);
  double room = shares[0] * rows_per_share;
  std::size_t part = 0;
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto size = static_cast<double>(units[i].size());
    const std::size_t later_parts = parts.size() - part - 1;
    if (later_parts > 0 && !parts[part].empty() && (room < size / 2 || units.size() - i <= later_parts)) {
      room += shares[++part] * rows_per_share;
    }
    parts[part].insert(parts[part].end(), units[i].begin(), units[i].end());
    room -= size;
  }
  return parts;
}

// Each unit goes to the part that is shortest of its classes, and failing that of rows. Each part is in order.
template <class ClassOf>
Parts spread_evenly(const std::ranges::range auto& units, std::span<const double> shares, const ClassOf& class_of) {
  std::vector<double> totals;
  Row last_row = 0;
  for (const std::span<const Row> unit : units) {
    for (const Row row : unit) {
      totals.resize(std::max(totals.size(), class_of(row) + 1));
      ++totals[class_of(row)];
      last_row = std::max(last_row, row);
    }
  }
  constexpr std::uint8_t in_no_part = 0xFF;
  std::vector<std::uint8_t> part_of(last_row + std::size_t{1}, in_no_part);
  std::vector<std::size_t> sizes(shares.size());
  std::vector<std::vector<double>> held(shares.size(), std::vector<double>(totals.size()));
  for (const std::span<const Row> unit : units) {
    const auto fullness = [&](std::size_t part) {
      double of_classes = 0;
      for (const Row row : unit) of_classes += (held[part][class_of(row)] + 0.5) / totals[class_of(row)];
      return std::pair(of_classes / shares[part], static_cast<double>(sizes[part]) / shares[part]);
    };
    std::size_t emptiest = 0;
    for (std::size_t part = 1; part < shares.size(); ++part) {
      if (fullness(part) < fullness(emptiest)) emptiest = part;
    }
    sizes[emptiest] += unit.size();
    for (const Row row : unit) {
      part_of[row] = static_cast<std::uint8_t>(emptiest);
      ++held[emptiest][class_of(row)];
    }
  }
  Parts parts(shares.size());
  for (std::size_t part = 0; part < parts.size(); ++part) parts[part].reserve(sizes[part]);
  for (Row row = 0; row < part_of.size(); ++row) {
    if (part_of[row] != in_no_part) parts[part_of[row]].push_back(row);
  }
  return parts;
}

}  // namespace

std::uint32_t Splitter::unit_of(Row row) const { return data_.times.empty() ? data_.groups[row] : data_.times[row]; }

Units Splitter::units(std::vector<Row>& rows) const {
  const auto key = [&](Row row) { return unit_of(row); };
  if (!std::ranges::is_sorted(rows, {}, key)) std::ranges::stable_sort(rows, {}, key);
  Units runs;
  for (auto first = rows.cbegin(); first != rows.cend();) {
    const auto end = std::find_if(first, rows.cend(), [&](Row row) { return key(row) != key(*first); });
    runs.emplace_back(first, end);
    first = end;
  }
  return runs;
}

Parts Splitter::deal(std::vector<Row> rows, std::span<const double> shares) const {
  const auto class_of = [&](Row row) { return stratify_ ? static_cast<std::size_t>(data_.labels(row, 0)) : 0; };
  if (rows_are_units()) {  // A list of them would be four times the size of `rows`.
    if (!std::ranges::is_sorted(rows)) std::ranges::sort(rows);
    Random(random_).shuffle(std::span(rows));
    return spread_evenly(rows | std::views::transform([](const Row& row) { return std::span(&row, 1); }), shares,
                         class_of);
  }
  Units runs = units(rows);
  if (!data_.times.empty()) return cut_in_order(runs, rows.size(), shares);
  Random(random_).shuffle(std::span(runs));
  // Large groups go first, so that small ones can even out the parts.
  std::ranges::stable_sort(runs, std::greater(), &std::span<const Row>::size);
  return spread_evenly(runs, shares, class_of);
}

std::vector<CrossFit> Splitter::cross_fits(std::vector<Fold>& folds) const {
  const bool timed = !data_.times.empty();
  Parts parts;
  for (const Fold& fold : folds) parts.push_back(fold.heldout);
  if (folds.size() == 1 || timed) {
    parts = deal(joined(parts), std::vector<double>(cross_fit_parts, 1));
    std::erase(parts, std::vector<Row>());
    if (folds.size() == 1) folds.front().heldout = joined(parts);
  }
  std::vector<std::size_t> starts{0};
  for (const auto& part : parts) starts.push_back(starts.back() + part.size());

  std::vector<CrossFit> fits;
  const std::size_t count = std::min(parts.size(), cross_fit_parts);
  for (std::size_t i = timed ? 1 : 0; count > 1 && i < count; ++i) {
    const std::size_t first = starts[parts.size() * i / count];
    const std::size_t end = starts[parts.size() * (i + 1) / count];
    fits.push_back({.fitted = {{0, first}, {end, timed ? 0 : starts.back() - end}}, .validated = {first, end - first}});
  }
  return fits;
}

Splits Splitter::from_heldout(Parts heldout) const {
  Splits splits;
  for (std::vector<Row>& rows : heldout) {
    Fold& fold = splits.folds.emplace_back(Fold{other_rows(rows, data_.rows()), std::move(rows)});
    if (!data_.times.empty() && !fold.heldout.empty()) {
      const Row earliest = std::ranges::min(fold.heldout, {}, [&](Row row) { return data_.times[row]; });
      std::erase_if(fold.training, [&](Row row) { return data_.times[row] >= data_.times[earliest]; });
    }
    if (fold.training.empty() || fold.heldout.empty()) {
      throw InputError(
          fmt::format("validation: {} rows, as they are grouped, leave no rows to train on or none to hold "
                      "out; change the split, or use `validation: none`",
                      data_.rows()));
    }
  }
  splits.cross_fits = cross_fits(splits.folds);
  return splits;
}

Splits Splitter::none() const { return {.folds = {fold_in_order(data_.rows())}}; }

Splits Splitter::holdout(double fraction) const {
  return from_heldout({deal(row_range(0, data_.rows()), std::vector{1 - fraction, fraction}).back()});
}

// Each row is taken with the chance that its class's remaining rows must have, which gives each class its exact share.
Splits Splitter::holdout_in_one_pass(double fraction) const {
  if (!data_.times.empty() || (!data_.groups.empty() && !data_.groups_are_copies)) return holdout(fraction);
  const auto class_of = [&](Row row) { return stratify_ ? static_cast<std::size_t>(data_.labels(row, 0)) : 0; };
  // A copy goes where its original has gone.
  const auto original_of = [&](Row row) { return data_.groups.empty() ? row : data_.groups[row]; };
  std::vector<std::size_t> left;
  for (Row row = 0; row < data_.rows(); ++row) {
    if (class_of(row) >= left.size()) left.resize(class_of(row) + 1);
    left[class_of(row)] += original_of(row) == row ? 1 : 0;
  }
  std::vector<std::size_t> wanted(left.size());
  std::ranges::transform(left, wanted.begin(), [&](std::size_t rows) {
    return static_cast<std::size_t>(std::llround(fraction * static_cast<double>(rows)));
  });
  Random random = random_;
  std::vector<bool> is_held_out(data_.rows());
  std::vector<Row> heldout;
  for (Row row = 0; row < data_.rows(); ++row) {
    const std::size_t own = class_of(row);
    if (original_of(row) == row ? random.below(left[own]--) >= wanted[own] : !is_held_out[original_of(row)]) continue;
    wanted[own] -= original_of(row) == row ? 1 : 0;
    is_held_out[row] = true;
    heldout.push_back(row);
  }
  return from_heldout({std::move(heldout)});
}

Splits Splitter::folds(std::size_t count, std::optional<std::size_t> used) const {
  if (count > most_folds()) {
    throw InputError(fmt::format("validation.folds: the table's rows, groups or times allow at most {}, not {}",
                                 most_folds(), count));
  }
  std::vector<double> shares(count, 1);
  // The earliest half only ever trains, and each fold then trains on all that precedes it.
  if (!data_.times.empty()) shares.insert(shares.begin(), static_cast<double>(count));
  Parts parts = deal(row_range(0, data_.rows()), shares);
  parts.erase(parts.begin(), parts.end() - static_cast<std::ptrdiff_t>(std::min(used.value_or(count), count)));
  return from_heldout(std::move(parts));
}

Splits Splitter::tail(std::size_t first_heldout) const {
  return from_heldout({row_range(first_heldout, data_.rows())});
}

Splits Splitter::assigned(std::span<const std::uint32_t> fold_of_row) const {
  Parts parts(std::ranges::max(fold_of_row) + 1);
  for (Row row = 0; row < fold_of_row.size(); ++row) parts[fold_of_row[row]].push_back(row);
  return from_heldout(std::move(parts));
}

std::size_t Splitter::most_folds() const {
  if (rows_are_units()) return data_.rows();
  if (data_.times.empty() && data_.groups_are_copies) {
    return static_cast<std::size_t>(std::ranges::count_if(std::views::iota(Row{0}, static_cast<Row>(data_.rows())),
                                                          [&](Row row) { return data_.groups[row] == row; }));
  }
  std::vector<Row> rows = row_range(0, data_.rows());
  return units(rows).size() - (data_.times.empty() ? 0 : 1);
}

}  // namespace adanet
