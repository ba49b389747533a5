#include "subnetworks/wrappers/saved_model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/base/error.h"
#include "adanet/base/shared_cache.h"
#include "adanet/graph/copier.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/model/model_file.h"
#include "subnetworks/members/row_sketch.h"
#include "subnetworks/wrappers/schema_bridge.h"

namespace adanet {
namespace {

class NothingToLearn final : public TrainOp {
 public:
  double step(const Progress& /*progress*/) override { return 0; }
  bool exhausted() const override { return true; }
  void save() override {}
  void restore() override {}
};

double weighted_complexity(const Model& model) {
  double complexity = 0;
  for (const MemberInfo& member : model.members) complexity += std::abs(member.weight) * member.complexity;
  return complexity;
}

}  // namespace

/// The saved graph between the ops that translate its columns and its logits. All folds import the one copy.
struct SavedModel::Loaded {
  Graph graph;
  NodeId logits = 0;
  double complexity = 0;
  double share_of_heldout_seen = 0;
  bool has_outside_rows = false;
};

void SavedModelOptions::declare(OptionList& options) {
  options.add("name", name, "This candidate's name.");
  options.add("file", file, "A model file or a run folder, with this search's target and columns that it has too.")
      .required();
  options.add("complexity", complexity, "Its r in the penalty. Unset: the weighted sum over its own members.")
      .at_least(0);
  options.add("allow_overlap", allow_overlap,
              "Accept it though it trained on rows that equal held-out ones, as when columns have few values.");
}

const SavedModel::Loaded& SavedModel::load(const Problem& problem) const {
  return problem.cache->get<Loaded>(name() + '/' + options_.file, [&] {
    const Model model = load_model(options_.file);
    Loaded loaded{.graph = Graph("saved/" + name() + "/"),
                  .complexity = options_.complexity.value_or(weighted_complexity(model))};
    loaded.has_outside_rows = std::ranges::any_of(model.members, &MemberInfo::has_outside_rows);
    const Value own = loaded.graph.input(features_input, Shape::rows_of(problem.schema.features.size()));
    const Value features = features_for_saved(own, problem.schema, model.schema);
    Copier copier(model.graph, loaded.graph);
    for (NodeId id = 0; id < model.graph.nodes().size(); ++id) {
      if (model.graph.node(id).kind == Node::Kind::input) copier.replace(id, features);
    }
    const Value logits = copier.copy(model.graph.network(ensemble_network).output(logits_output));
    loaded.logits = logits_from_saved(logits, model.schema, problem).id();
    if (problem.splits.has_heldout()) {
      const Matrix heldout = predict(loaded.graph, features.id(), problem.data.features, problem.splits.scored_rows());
      loaded.share_of_heldout_seen = share_seen(model.training_row_sketch, heldout, model.schema);
    }
    return loaded;
  });
}

void SavedModel::check(const Problem& problem) const {
  try {
    const double share = load(problem).share_of_heldout_seen;
    if (share <= tolerated_overlap || options_.allow_overlap) return;
    throw InputError(fmt::format(
        "it was trained on about {:.0f}% of the rows that are now held out, so its scores would be too good; hold out "
        "other rows with validation.file, or set `allow_overlap` if the rows only look alike",
        100 * share));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {} cannot be a candidate: {}", name(), options_.file, error.what()));
  }
}

Subnetwork SavedModel::build(BuildContext& context) const {
  check(context.problem());
  const Loaded& loaded = load(context.problem());
  if (loaded.has_outside_rows && !options_.allow_overlap && context.job().fold == 0) {
    context.warn("a member of it came from another model or file, and whether that saw the held-out rows is unknown");
  }
  return {.logits = context.graph().import(loaded.graph, loaded.logits), .complexity = loaded.complexity};
}

TrainOpSpec SavedModel::train_op(TrainContext& /*context*/) const { return {std::make_unique<NothingToLearn>()}; }

Setting SavedModel::hparams() const {
  SavedModelOptions shown = options_;
  // Reports end up in the model file, which holds no paths.
  shown.file = std::filesystem::path(shown.file).filename().string();
  return with_type("saved_model", to_setting(shown));
}

}  // namespace adanet
