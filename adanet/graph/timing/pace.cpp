#include "adanet/graph/timing/pace.h"

#include <algorithm>
#include <limits>

#include "adanet/base/clock.h"
#include "adanet/graph/ops/forest/forms.h"
#include "adanet/kernels/matmul.h"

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

// One row's walk down many trees, each of which is a chain of splits.
double pace_one_by_one() {
  constexpr double reference_microseconds = 11.4;
  constexpr int trees = 64;
  constexpr int depth = 16;
  ForestTables tables{.base = {0}, .leaves = {0}};
  for (int tree = 0; tree < trees; ++tree) {
    for (int level = 0; level < depth; ++level)
      tables.nodes.insert(tables.nodes.end(), {ForestTables::split(0, true), ForestTables::leaf(0)});
    tables.nodes.push_back(ForestTables::leaf(0));
  }
  tables.thresholds.resize(std::size_t{trees} * depth);
  const kernels::PackedTrees packed = forest_forms::pack(tables);
  const Matrix rows = repeat_row(std::array{1.F}, 7);
  Floats scratch(rows.rows() * packed.keys());
  Matrix sums(rows.rows(), 1);
  return least_microseconds([&] { kernels::add_leaves(packed, rows, scratch, sums); }) / reference_microseconds;
}

}  // namespace

Pace Pace::of_this_machine() {
  static const Pace measured{pace_in_vectors(), pace_one_by_one()};
  return measured;
}

}  // namespace adanet
