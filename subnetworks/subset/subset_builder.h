#pragma once

#include "adanet/registry/registry.h"
#include "subnetworks/wrappers/forwarding.h"

namespace adanet {

/// A part of the table.
struct Subset {
  std::optional<int> rows;
  std::optional<int> columns;
  double false_columns = 1;

  void declare(OptionList& options);
  bool is_everything() const { return !rows && !columns; }
};

struct SubsetOptions {
  std::string name = "subset";
  Choice<Builder> builder;
  Subset subset;

  void declare(OptionList& options);
};

/// Another builder, trained on a sample of the rows, or on the columns that each fold finds useful in its own training
/// rows.
class SubsetBuilder final : public ForwardingBuilder {
 public:
  static constexpr const char* type = "subset";
  /// The attribute of its report that lists the columns which the first fold kept.
  static constexpr const char* kept_columns = "kept_columns";

  SubsetBuilder(SubsetOptions options, const Registry& registry)
      : options_(std::move(options)), inner_(registry.make(options_.builder)) {}
  /// It takes the inner builder's name.
  SubsetBuilder(std::shared_ptr<const Builder> inner, Subset subset)
      : options_{inner->name(), {inner->hparams()}, subset}, inner_(std::move(inner)) {}

  std::string name() const override { return options_.name; }
  Subnetwork build(BuildContext& context) const override;
  TrainOpSpec train_op(TrainContext& context) const override;
  Setting hparams() const override;
  double job_bytes(const Problem& problem) const override;
  void check(const Problem& problem) const override;
  std::optional<std::size_t> most_rows() const override;

 private:
  const Builder& inner() const override { return *inner_; }

  SubsetOptions options_;
  std::shared_ptr<const Builder> inner_;
};

/// A candidate's `hparams`, or those of the builder inside it if it takes a subset.
const Setting& without_subset(const Setting& hparams);

/// The same, and then without any derived features either.
const Setting& learner_of(const Setting& hparams);

}  // namespace adanet
