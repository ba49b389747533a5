#include "adanet/graph/timing/pace.h"

#include <algorithm>
#include <limits>

#include "adanet/base/clock.h"
#include "adanet/graph/ops/forest/forms.h"
#include "adanet/kernels/products/matmul.h"

namespace adanet {
namespace {

/// Of many short tries, so that some are sure to run undisturbed.
template <class Probe>
double least_microseconds(const Probe& probe) {
  constexpr int tries = 300;
  double least = std::numeric_limits<double>::infinity();
  for (int i = 0; i < tries; ++i) {
    const Stopwatch watch;
    probe();
    least = std::min(least, 1e6 * watch.seconds());
  }
  return least;
}

double pace_in_vectors() {
  constexpr double reference_microseconds = 18.7;
  const Matrix rows(48, 128);
  const Floats weights = kernels::pack_weights(Matrix(128, 128));
  Matrix product(48, 128);
  return least_microseconds([&] { kernels::matmul_packed(rows, weights, product, {}, false); }) /
         reference_microseconds;
}

/// Each tree is a chain of splits on column 0, which a row of ones follows to its end.
kernels::PackedTrees chains(std::size_t trees, std::size_t depth) {
  ForestTables tables{.base = {0}, .leaves = {0}};
  for (std::size_t tree = 0; tree < trees; ++tree) {
    for (std::size_t level = 0; level < depth; ++level)
      tables.nodes.insert(tables.nodes.end(), {ForestTables::split(0, true), ForestTables::leaf(0)});
    tables.nodes.push_back(ForestTables::leaf(0));
  }
  tables.thresholds.resize(trees * depth);
  return forest_forms::pack(tables);
}

double microseconds_through(const kernels::PackedTrees& packed, std::size_t row_count) {
  const Matrix rows = repeat_row(std::array{1.F}, row_count);
  Floats scratch(row_count * packed.keys());
  Matrix sums(row_count, 1);
  return least_microseconds([&] { kernels::add_leaves(packed, rows, scratch, sums); });
}

// Rows that are too few for a tile walk the trees.
double pace_one_by_one() {
  constexpr double reference_microseconds = 11.4;
  return microseconds_through(chains(64, 16), 7) / reference_microseconds;
}

double pace_in_sweeps() {
  constexpr std::size_t rows = 64;  // the widest tile
  const kernels::PackedTrees packed = chains(32, 32);
  return microseconds_through(packed, rows) / Pace().microseconds(rows * forest_forms::work_per_row(packed, 1));
}

}  // namespace

Pace Pace::of_this_machine() {
  static const Pace measured{pace_in_vectors(), pace_one_by_one(), pace_in_sweeps()};
  return measured;
}

}  // namespace adanet
