#include "estimator/problem/run_basis.h"

#include "adanet/base/archive.h"
#include "adanet/model/format/schema_bytes.h"

namespace adanet {

// Archive finds these by their arguments' namespace.

static void archive(Archive& state, Fold& fold) {
  state.field("training", fold.training).field("heldout", fold.heldout);
}

static void archive(Archive& state, RowRange& range) { state.field("first", range.first).field("count", range.count); }

static void archive(Archive& state, CrossFit& fit) { state.field("fitted", fit.fitted).field("judged", fit.validated); }

void RunBasis::Division::archive(Archive& state) {
  state.field("rows", rows).field("groups", groups).field("groups_are_copies", groups_are_copies);
  state.field("times", times).field("folds", splits.folds).field("cross_fits", splits.cross_fits);
}

void RunBasis::archive(Archive& state) {
  std::string schema_bytes = state.is_loading() ? "" : serialize_schema(schema);
  state.field("schema", schema_bytes);
  if (state.is_loading()) schema = parse_schema(schema_bytes);
  state.field("skipped_lines", skipped_lines).field("columns", columns);
  state.field("division", division).field("notices", notices);
}

}  // namespace adanet
