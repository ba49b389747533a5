#pragma once

#include <span>

#include "adanet/data/splits.h"
#include "heads/head.h"
#include "subnetworks/frozen.h"

namespace adanet {

/// Members to mix, and the rows to learn the mixture on.
struct MixingTask {
  const Head& head;
  std::span<const Member> members;
  /// Of all scored rows, in the order of the members' outputs.
  const Labels& labels;
  std::span<const RowRange> rows;
  const FrozenEnsemble& previous;
};

/// Gives members their weights. It sees only their cached outputs, and is called from several threads at once.
class Ensembler {
 public:
  static constexpr const char* kind = "ensembler";
  virtual ~Ensembler() = default;

  virtual std::string name() const = 0;
  virtual Mixture fit(const MixingTask& task) const = 0;
  /// R in adanet_loss = mean head loss + R.
  virtual double penalty(std::span<const Member> members, const Mixture& mixture) const = 0;
};

/// The mixture's logits for the scored rows from `first_row` on.
void mix(std::span<const Member> members, const Mixture& mixture, std::size_t first_row, View logits);

/// The labels of a range of the scored rows, beside logits for just those rows.
Examples examples_of(const Labels& labels, RowRange range, ConstView logits);

}  // namespace adanet
