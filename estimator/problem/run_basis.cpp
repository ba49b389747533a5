#include "estimator/problem/run_basis.h"

#include "adanet/base/archive.h"
#include "adanet/data/split/subset.h"
#include "adanet/model/format/schema_bytes.h"

namespace adanet {

// Archive finds these by their arguments' namespace.

static void archive(Archive& state, Fold& fold) {
  state.field("training", fold.training).field("heldout", fold.heldout);
}

static void archive(Archive& state, RowRange& range) { state.field("first", range.first).field("count", range.count); }

static void archive(Archive& state, CrossFit& fit) { state.field("fitted", fit.fitted).field("judged", fit.validated); }

void RunBasis::Division::keep(const Splits& splits) {
  for (const Fold& fold : splits.folds) {
    const bool trains_on_the_rest = fold.training.size() + fold.heldout.size() == rows;
    training.push_back(trains_on_the_rest ? PackedList() : PackedList(fold.training));
    heldout.emplace_back(fold.heldout);
  }
  cross_fits = splits.cross_fits;
}

Splits RunBasis::Division::splits() const {
  Splits splits{.cross_fits = cross_fits};
  for (std::size_t i = 0; i < training.size(); ++i) {
    Fold& fold = splits.folds.emplace_back(training[i].unpack<Row>(), heldout.at(i).unpack<Row>());
    if (fold.training.empty()) fold.training = other_rows(fold.heldout, rows);
  }
  return splits;
}

void RunBasis::Division::archive(Archive& state) {
  state.field("rows", rows).field("groups_are_copies", groups_are_copies).field("cross_fits", cross_fits);
  if (!state.has("folds")) {
    state.field("groups", groups).field("times", times).field("training", training).field("heldout", heldout);
    return;
  }
  // Version 1 has plain lists.
  std::vector<std::uint32_t> plain_groups;
  std::vector<std::uint32_t> plain_times;
  Splits plain{.cross_fits = cross_fits};
  state.field("groups", plain_groups).field("times", plain_times).field("folds", plain.folds);
  groups = PackedList(plain_groups);
  times = PackedList(plain_times);
  keep(plain);
}

std::shared_ptr<const std::vector<std::size_t>> RunBasis::Sample::listed_lines() const {
  return std::make_shared<const std::vector<std::size_t>>(lines.unpack<std::size_t>());
}

void RunBasis::Sample::archive(Archive& state) {
  state.field("table_rows", table_rows).field("lines", lines).field("weights", weights);
}

void RunBasis::archive(Archive& state) {
  std::string schema_bytes = state.is_loading() ? "" : serialize_schema(schema);
  state.field("schema", schema_bytes);
  if (state.is_loading()) schema = parse_schema(schema_bytes);
  state.field("skipped_lines", skipped_lines).field("columns", columns);
  state.field("division", division).field("notices", notices);
  state.optional_field("sample", sample);
}

}  // namespace adanet
