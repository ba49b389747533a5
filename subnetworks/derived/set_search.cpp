#include "subnetworks/derived/set_search.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "subnetworks/derived/greedy.h"
#include "subnetworks/derived/residuals.h"
#include "subnetworks/job/sort_numbers.h"

namespace adanet::derived {
namespace {

/// Positions among the search's parts, rising.
using Parts = std::vector<std::uint32_t>;

constexpr std::size_t most_features = 128;

/// A column as it may take part in a set.
struct SetPart {
  GridColumn grid;
  /// Of its cell in each of the residuals' rows.
  std::vector<std::uint32_t> hashes;
};

/// The ways to take a number: grids that are finer than trees' splits could follow, and its exact value if that recurs.
Columns grids_for(std::int32_t column, std::vector<float> values, Random& random) {
  constexpr std::size_t sampled_rows = 2048;
  values.resize(std::min(values.size(), sampled_rows));
  std::erase_if(values, [](float value) { return std::isnan(value); });
  if (values.empty()) return {};
  sort_numbers(values);
  const float bulk = values[values.size() * 9 / 10] - values[values.size() / 10];
  const float middle = values[values.size() / 2];
  const std::size_t rows = values.size();
  const auto distinct = static_cast<float>(std::ranges::unique(values).begin() - values.begin());

  Columns grids;
  if (distinct < 0.9F * static_cast<float>(rows)) grids.push_back({column});
  for (const float cells : {6.F, 24.F, 96.F}) {
    // Each fold's grid has its lines elsewhere, so that their mean is smooth.
    const float origin = middle + static_cast<float>(random.uniform()) * bulk / cells;
    if (2 * cells < distinct && std::isnormal(cells / bulk)) grids.push_back({column, origin, cells / bulk});
  }
  return grids;
}

/// Rows that may not inform each other are never on different sides: a group is on one, and so are the later rows.
std::vector<std::uint8_t> sides_of(const Dataset& data, std::span<const Row> rows, const Random& random) {
  std::vector<std::uint32_t> times;
  for (std::size_t i = 0; i < rows.size() && !data.times.empty(); ++i) times.push_back(data.times[rows[i]]);
  std::ranges::sort(times);
  std::vector<std::uint8_t> sides;
  for (const Row row : rows) {
    const std::uint32_t unit = data.groups.empty() ? row : data.groups[row];
    sides.push_back(times.empty() ? random.fork(unit).bits() % 2 : data.times[row] >= times[times.size() / 2]);
  }
  return sides;
}

class SetSearch {
 public:
  explicit SetSearch(const BuildContext& context)
      : context_(context),
        residuals_(shared_residuals(context)),
        gradients_(residuals_.gradients),
        random_(shared_stream(context, "sets")),
        sides_(sides_of(context.problem().data, residuals_.rows, random_.fork("sides"))),
        buckets_(residuals_.rows.size()),
        tallies_(std::bit_ceil(buckets_.size() * 4 / 3 + 1)) {
    for (Row row = 0; row < sides_.size(); ++row) {
      if (sides_[row] == 1) second_side_.push_back(row);
    }
    add_parts();
  }

  std::vector<Columns> run(std::size_t count) && {
    constexpr std::size_t offers_for_each_choice = 4;
    std::set<Parts> singles;
    for (std::uint32_t part = 0; part < parts_.size(); ++part) singles.insert({part});
    std::vector<Scored<Parts>> latest = scored(singles);
    std::vector<Scored<Parts>> offers = latest;
    for (std::size_t size = 2; size <= Combination().size() && !latest.empty(); ++size) {
      latest = scored(extensions(latest));
      offers.insert(offers.end(), latest.begin(), latest.end());
    }
    keep_best(offers, offers_for_each_choice * count);
    constexpr double least_standard_score = 1;
    std::vector<Columns> sets;
    for (const Parts& parts : choose_greedily(
             offers, count, least_standard_score, [this](const Parts& set) { return score_of(set); },
             [this](const Parts& set) { explain(set); })) {
      Columns& columns = sets.emplace_back();
      for (const std::uint32_t part : parts) columns.push_back(parts_[part].grid);
    }
    return sets;
  }

 private:
  /// For each side, over the rows in one bucket.
  struct Tally {
    std::array<float, 2> gradients{};
    std::array<float, 2> variances{};

    /// In the variances of an average row. Combinations of many rows are believed, and those of few hardly.
    float doubted_variance() const { return variances[0] + variances[1] + 8; }
  };

  void add_parts() {
    const std::vector<Feature>& features = context_.schema().features;
    const std::vector<std::int32_t> columns = sources_in_any_order(context_.schema(), random_);
    for (const std::int32_t column : std::span(columns).first(std::min(columns.size(), most_features))) {
      const std::vector<float> values = column_of(context_.problem().data, column, residuals_.rows);
      const bool is_number = features[column].type == ColumnType::numeric;
      for (const GridColumn& grid : is_number ? grids_for(column, values, random_) : Columns{{column}}) {
        SetPart part{grid};
        const std::uint64_t salt = random_.bits();
        for (const float value : values)
          part.hashes.push_back(Random(salt + std::bit_cast<std::uint32_t>(grid.cell_of(value))).bits());
        if (std::ranges::adjacent_find(part.hashes, std::not_equal_to()) != part.hashes.end())
          parts_.push_back(std::move(part));
      }
    }
  }

  /// Sets with one more column than some of `ranked`, mostly than the first few.
  std::set<Parts> extensions(const std::vector<Scored<Parts>>& ranked) {
    constexpr std::size_t tries_for_one_logit = 300;
    const std::size_t tries = tries_for_one_logit / std::max<std::size_t>(gradients_.rows(), 1);
    std::set<Parts> sets;
    for (std::size_t i = 0; i < tries; ++i) {
      const double place = std::pow(random_.uniform(), 3) * static_cast<double>(ranked.size());
      Parts set = ranked[static_cast<std::size_t>(place)].item;
      const auto part = static_cast<std::uint32_t>(random_.below(parts_.size()));
      const auto column_of_part = [this](std::uint32_t index) { return parts_[index].grid.column; };
      if (std::ranges::count(set, column_of_part(part), column_of_part) > 0) continue;
      set.insert(std::ranges::upper_bound(set, part), part);
      sets.insert(std::move(set));
    }
    return sets;
  }

  /// The best first.
  std::vector<Scored<Parts>> scored(const std::set<Parts>& sets) {
    std::vector<Scored<Parts>> offers;
    for (const Parts& set : sets) {
      context_.job().deadline.throw_if_passed();
      offers.push_back({set, score_of(set)});
    }
    keep_best(offers, offers.size());
    return offers;
  }

  // Combinations that happen to share a bucket only add a little noise.
  void find_buckets(const Parts& set) {
    const auto last = static_cast<std::uint32_t>(tallies_.size() - 1);
    std::ranges::fill(buckets_, 0);
    for (const std::uint32_t part : set) {
      std::ranges::transform(buckets_, parts_[part].hashes, buckets_.begin(),
                             [last](std::uint32_t bucket, std::uint32_t hash) { return (bucket + hash) & last; });
    }
  }

  void tally(std::size_t logit) {
    std::ranges::fill(tallies_, Tally());
    const std::span<const float> gradients = gradients_.row(logit);
    const std::span<const float> variances = residuals_.variances.row(logit);
    for (std::size_t row = 0; row < buckets_.size(); ++row) {
      Tally& tally = tallies_[buckets_[row]];
      tally.gradients[sides_[row]] += gradients[row];
      tally.variances[sides_[row]] += variances[row];
    }
  }

  /// By how many standard errors the two sides' residuals agree within combinations.
  double score_of(const Parts& set) {
    find_buckets(set);
    float agreement = 0;
    float variance = 0;
    for (std::size_t logit = 0; logit < gradients_.rows(); ++logit) {
      tally(logit);
      for (const Row row : second_side_) {
        const Tally& tally = tallies_[buckets_[row]];
        const float weight = 1 / tally.doubted_variance();
        agreement += weight * tally.gradients[0] * gradients_(logit, row);
        variance += weight * weight * tally.variances[0] * residuals_.variances(logit, row);
      }
    }
    return variance > 0 ? agreement / std::sqrt(variance) : 0;
  }

  void explain(const Parts& set) {
    // Only a little is taken out, since sets that overlap still have noise of their own to average away.
    constexpr float share = 0.08F;
    find_buckets(set);
    for (std::size_t logit = 0; logit < gradients_.rows(); ++logit) {
      tally(logit);
      for (std::size_t row = 0; row < buckets_.size(); ++row) {
        const Tally& tally = tallies_[buckets_[row]];
        gradients_(logit, row) -= share * residuals_.variances(logit, row) * (tally.gradients[0] + tally.gradients[1]) /
                                  tally.doubted_variance();
      }
    }
  }

  const BuildContext& context_;
  const Residuals& residuals_;
  /// What the sets chosen so far leave of the residuals'.
  Matrix gradients_;
  Random random_;
  std::vector<std::uint8_t> sides_;
  std::vector<Row> second_side_;
  std::vector<SetPart> parts_;
  std::vector<std::uint32_t> buckets_;
  std::vector<Tally> tallies_;
};

}  // namespace

std::vector<Columns> search_sets(const BuildContext& context, std::size_t count) {
  return SetSearch(context).run(count);
}

}  // namespace adanet::derived
