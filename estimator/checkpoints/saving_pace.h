#pragma once

#include <cstddef>

#include "adanet/base/clock.h"

namespace adanet {

/// When to write a file that holds every iteration so far. To do so each time would cost a long search of quick
/// iterations the square of their number. So the file may fall behind, by under a sixteenth of them and a second.
class SavingPace {
 public:
  bool is_due(std::size_t iterations) const {
    return iterations >= saved_iterations_ + iterations / 16 || since_saving_.seconds() >= 1;
  }

  void note_saved(std::size_t iterations) {
    saved_iterations_ = iterations;
    since_saving_ = {};
  }

  std::size_t saved_iterations() const { return saved_iterations_; }

 private:
  std::size_t saved_iterations_ = 0;
  Stopwatch since_saving_;
};

}  // namespace adanet
