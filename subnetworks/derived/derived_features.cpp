#include "subnetworks/derived/derived_features.h"

#include <algorithm>

#include "adanet/graph/copier.h"
#include "subnetworks/derived/wider_table.h"
#include "subnetworks/job/names.h"
#include "subnetworks/job/tensors.h"
#include "subnetworks/monotone/obedience.h"
#include "subnetworks/trees/builders.h"
#include "subnetworks/trees/columns/target_statistics.h"

namespace adanet {
namespace {

/// A builder's op on a wider table, in a graph of its own.
class OnWiderTable final : public TrainOp {
 public:
  OnWiderTable(const BuildContext& outer, const Builder& builder, const Derivation& derivation)
      : table_(outer, derivation),
        scope_(job_path(outer.job().subnetwork, outer.job().fold) + '/'),
        graph_(scope_, outer.job().random.fork("graph")),
        context_(built(builder, job_like(outer.job()))),
        spec_(builder.train_op(context_)) {
    if (!spec_.op) throw std::invalid_argument("the builder supplied no train op");
  }

  const TrainOpSpec& spec() const { return spec_; }

  double step(const Progress& progress) override { return spec_.op->step(progress); }
  bool exhausted() const override { return spec_.op->exhausted(); }
  std::int64_t steps_per_epoch() const override { return spec_.op->steps_per_epoch(); }
  void save() override { spec_.op->save(); }
  void restore() override { spec_.op->restore(); }
  bool archive(Archive& state) override { return spec_.op->archive(state); }

  std::optional<ConstView> heldout_logits() override {
    if (const auto tracked = spec_.op->heldout_logits()) return tracked;
    return heldout_logits_ = context_.predict_heldout();
  }

  std::vector<Tensor> tensors() const override {
    std::vector<Tensor> tensors = spec_.op->tensors();
    // Hooks know only the outer graph, so they could not tell inputs from activations.
    const std::vector<bool> learns = nodes_after_parameters(graph_);
    std::erase_if(tensors, [&](const Tensor& tensor) { return tensor.node && !learns[*tensor.node]; });
    for (Tensor& tensor : tensors) tensor.node.reset();
    return tensors;
  }

  Subnetwork freeze(const Subnetwork& built) override {
    Subnetwork frozen = spec_.op->freeze(context_.subnetwork());
    Graph& outer = built.logits.graph();
    Copier copier(graph_, outer);
    for (NodeId id = 0; id < graph_.nodes().size(); ++id) {
      if (const Node& node = graph_.node(id); node.kind == Node::Kind::parameter && node.name.starts_with(scope_))
        copier.replace(id, outer.share("learner/" + node.name.substr(scope_.size()), graph_.parameter(id)));
    }
    copier.replace(context_.features().id(), table_.features());
    const auto move_over = [&](Value& value) { value = value ? copier.copy(value.id()) : value; };
    move_over(frozen.logits);
    move_over(frozen.last_layer);
    for (auto& [name, layer] : frozen.layers) move_over(layer);
    frozen.attributes.emplace_back("derived_features", table_.descriptions());
    return frozen;
  }

 private:
  BuildContext::Job job_like(const BuildContext::Job& job) const {
    return {table_.problem(), job.previous_ensemble, job.fold,     job.random, job.deadline, job.subnetwork,
            job.seed,         job.iteration,         job.resources};
  }

  TrainContext built(const Builder& builder, const BuildContext::Job& job) {
    BuildContext building(job, graph_);
    return {building, builder.build(building)};
  }

  derived::WiderTable table_;
  std::string scope_;
  Graph graph_;
  TrainContext context_;
  TrainOpSpec spec_;
  Matrix heldout_logits_;
};

}  // namespace

void Derivation::declare(OptionList& options) {
  constexpr int most = 1000;
  options
      .add("formulas", formulas,
           "The most formulas: sums, differences, products and ratios of two or three numbers, or of a number and its "
           "mean within a category.")
      .between(0, most);
  options
      .add("target_means", target_means,
           "The most sets of up to four columns. Each gives the mean target of the rows that agree in it, and how many "
           "do. Numbers agree if they are equal, or in one cell of a grid.")
      .between(0, most);
  options
      .add("min_rows", min_rows,
           "The fewest rows behind a target mean. At 1 the model file holds single rows' values and labels.")
      .at_least(1);
}

void DerivedFeaturesOptions::declare(OptionList& options) {
  options.add("name", name, "This candidate's name.");
  options.add("builder", builder, "What to train.").required();
  derivation.declare(options);
}

// The features are not known until the train op has searched for them.
Subnetwork DerivedFeatures::build(BuildContext& context) const { return trees::constant_subnetwork(context); }

TrainOpSpec DerivedFeatures::train_op(TrainContext& context) const {
  auto op = std::make_unique<OnWiderTable>(context, *inner_, options_.derivation);
  const TrainOpSpec& inner = op->spec();
  return {std::move(op), inner.stopping, inner.hooks, inner.chief_hooks};
}

Setting DerivedFeatures::hparams() const {
  Setting values = with_type(type, to_setting(options_));
  values.entry("builder") = inner_->hparams()["type"].is_null() ? options_.builder.setting : inner_->hparams();
  return values;
}

void DerivedFeatures::check(const Problem& problem) const {
  inner_->check(problem);
  require_obedient_start(*inner_, problem, {});
}

const Setting& without_derivation(const Setting& hparams) {
  return hparams["type"] == Setting(DerivedFeatures::type) ? hparams["builder"] : hparams;
}

double DerivedFeatures::job_bytes(const Problem& problem) const {
  const Derivation& derivation = options_.derivation;
  // Each value is in the wider table and in the means for training, and a learner makes bins or a basis of it.
  constexpr std::size_t bytes_for_a_derived_value = 24;
  const std::size_t derived =
      derivation.formulas + derivation.target_means * (1 + trees::statistic_count(problem.schema));
  const std::size_t row_bytes = problem.schema.features.size() * sizeof(float) + derived * bytes_for_a_derived_value;
  return inner_->job_bytes(problem) + static_cast<double>(problem.data.rows() * row_bytes);
}

}  // namespace adanet
