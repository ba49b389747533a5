#pragma once

#include <vector>

#include "adanet/base/matrix.h"
#include "adanet/base/random.h"
#include "adanet/data/schema.h"
#include "subnetworks/networks/text_inputs.h"

namespace adanet::compaction {

/// Makes up rows that are like a table's own, each from one of them, a near neighbour and a stranger.
class RowMaker {
 public:
  struct Mix {
    /// The chance that a column comes from the stranger.
    double from_stranger = 0;
    /// Each row scales its chances of change by a factor from this up to 1.
    double least_reach = 1;
  };

  /// There must be a row. They must outlive it.
  RowMaker(const Schema& schema, ConstView rows, Random random);

  /// They depend on `random` alone, whatever the number of threads.
  Matrix make(std::size_t count, const Mix& mix, const Random& random) const;

 private:
  /// Features that always come from the same row, as the parts of a date must.
  struct Unit {
    std::size_t first = 0;
    std::size_t count = 1;
    bool can_lie_between = false;
  };

  /// A column of free text, whose terms are mixed one by one.
  struct Text {
    TermList list;
    /// Each flag's feature, and the code of its word.
    std::vector<std::pair<std::size_t, float>> flags;

    /// Lists each term once, and flags the words that are listed.
    void tidy(std::span<float> row) const;
  };

  void arrange(std::span<Row> rows, Random& random) const;
  std::size_t neighbour_of(std::size_t place, Random& random) const;
  void fill(std::span<float> row, const Mix& mix, Random& random) const;

  ConstView rows_;
  std::vector<Unit> units_;
  std::vector<Text> texts_;
  /// Each row as ranks from 0 to 1 and categories' codes, by which distances are measured.
  Matrix points_;
  /// All the rows, in an order that keeps near ones together.
  std::vector<Row> order_;
};

}  // namespace adanet::compaction
