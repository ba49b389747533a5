#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "adanet/base/random.h"

namespace adanet {

/// Picks about `wanted` of the rows that it is shown, in one pass and in memory for little more than those.
///
/// Each row gets a random draw, and the lowest draws are kept, so a larger sample holds a smaller one. Besides:
/// - A rare class keeps many of its rows or all, which weigh less so that the classes' shares stay as they were.
/// - A group's rows share one draw, and so stay together. Only a group that would crowd the sample is thinned.
/// - Where rows have times, the latest make up half of the sample.
class RowSampler {
 public:
  struct Keys {
    /// Each row's own, and above that of the row before.
    std::size_t id = 0;
    /// A small number for its class, or 0 in every row.
    std::uint32_t label = 0;
    std::optional<std::uint64_t> group;
    std::optional<double> time;
  };
  struct Sample {
    /// Ascending.
    std::vector<std::size_t> ids;
    /// Empty if every row weighs 1, as the common ones do.
    std::vector<float> weights;
  };

  RowSampler(std::size_t wanted, Random random);

  void add(const Keys& row);
  Sample take();

 private:
  struct Candidate {
    std::size_t id = 0;
    double time = 0;
    std::uint32_t draw = 0;
    std::uint32_t label = 0;

    std::pair<double, std::size_t> moment() const { return {time, id}; }
  };
  /// Draws below it are kept.
  using Bound = std::uint64_t;
  static constexpr Bound no_bound = Bound{1} << 32U;

  std::uint32_t draw_for(const Keys& row);
  bool is_latest(const Candidate& row) const { return has_times_ && row.moment() >= latest_from_; }
  Bound bound_for(const Candidate& row) const { return std::max(bound_, class_bounds_[row.label]); }
  void raise_latest_from();
  void lower_class_bounds();
  void lower_bound();
  void prune();

  std::size_t wanted_;
  std::uint64_t salt_;
  /// In the order in which they came.
  std::vector<Candidate> candidates_;
  Bound bound_ = no_bound;
  std::vector<Bound> class_bounds_;
  bool has_times_ = false;
  std::pair<double, std::size_t> latest_from_{-std::numeric_limits<double>::infinity(), 0};
  /// The rows so far, by a hash of their group.
  std::vector<std::uint32_t> group_sizes_;
};

}  // namespace adanet
