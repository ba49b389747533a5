#pragma once

// Limits on parameters, which gradient descent goes back within after each step. A graph notes them in constants beside
// the parameter. No op reads those, so they are not frozen with it.

#include <span>
#include <string>
#include <vector>

#include "adanet/data/splits.h"
#include "adanet/graph/graph.h"

namespace adanet {

/// Keeps each number of the parameter at `path` from its lowest to its highest.
void keep_between(Graph& graph, const std::string& path, Floats lowest, Floats highest);

/// Keeps each column of the table at `path` from falling within any of these stretches of its rows.
void keep_rising(Graph& graph, const std::string& path, std::span<const RowRange> stretches);

/// All that a graph has noted. It must outlive them.
class Restraints {
 public:
  explicit Restraints(const Graph& graph);

  /// Moves the parameters to the nearest values that are allowed.
  void enforce();

 private:
  struct Box {
    View values;
    ConstView lowest;
    ConstView highest;
  };

  /// Neighbours in a column that share their mean.
  struct Pool {
    float mean = 0;
    std::size_t count = 0;
  };

  void make_rise(View stretch, std::size_t column);

  std::vector<Box> boxes_;
  std::vector<View> stretches_;
  std::vector<Pool> pools_;
};

}  // namespace adanet
