#pragma once

#include <span>

#include "adanet/base/clock.h"
#include "adanet/data/dataset.h"
#include "adanet/data/splits.h"
#include "heads/head.h"
#include "subnetworks/frozen.h"

#pragma GCC visibility push(default)
namespace adanet {

/// Members to mix, and the rows to learn the mixture on.
struct MixingTask {
  const Head& head;
  std::span<const Member> members;
  /// Of all scored rows, in the order of the members' outputs.
  const Labels& labels;
  std::span<const RowRange> rows;
  const FrozenEnsemble& previous;
  /// A fit that takes long should settle for what it has once this passes.
  Deadline deadline;
};

/// Gives members their weights. It sees only their cached outputs, and is called from several threads at once.
class Ensembler {
 public:
  static constexpr const char* kind = "ensembler";
  virtual ~Ensembler() = default;

  virtual std::string name() const = 0;
  virtual Mixture fit(const MixingTask& task) const = 0;
  /// R in adanet_loss = mean head loss + R.
  virtual double penalty(const MixingTask& /*task*/, const Mixture& /*mixture*/) const { return 0; }

  /// Whether members must keep their last layers' outputs. Folds share no last layer, so that rules folds out.
  virtual bool needs_last_layer() const { return false; }
  /// Whether `search.metric` may move weight between the members once they are fitted.
  virtual bool may_be_steered() const { return false; }
  /// Whether its mixtures allow for new rows that held-out ones cannot show: for surprises by tempering sure odds, and
  /// for copies of training rows by leaning towards members that recall them.
  virtual bool looks_beyond_heldout_rows() const { return false; }
};

/// The mixture's logits for the scored rows from `first_row` on.
void mix(std::span<const Member> members, const Mixture& mixture, std::size_t first_row, View logits);

/// The labels of a range of the scored rows, beside logits for just those rows.
Examples examples_of(const Labels& labels, RowRange range, ConstView logits);

}  // namespace adanet
#pragma GCC visibility pop
