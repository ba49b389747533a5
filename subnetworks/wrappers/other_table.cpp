#include "subnetworks/wrappers/other_table.h"

#include <algorithm>
#include "adanet/graph/copier.h"
#include "subnetworks/job/names.h"
#include "subnetworks/job/tensors.h"

namespace adanet {
namespace {

class OnOtherTable final : public TrainOp {
 public:
  OnOtherTable(const BuildContext& outer, const Builder& builder, OtherTable table)
      : table_(std::move(table)),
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
    copier.replace(context_.features().id(), table_.features);
    const auto move_over = [&](Value& value) { value = value ? copier.copy(value.id()) : value; };
    move_over(frozen.logits);
    move_over(frozen.last_layer);
    for (auto& [name, layer] : frozen.layers) move_over(layer);
    frozen.attributes.push_back(table_.description);
    return frozen;
  }

 private:
  BuildContext::Job job_like(const BuildContext::Job& job) const {
    return {*table_.problem, job.previous_ensemble, job.fold,     job.random, job.deadline, job.subnetwork,
            job.seed,        job.iteration,         job.resources};
  }

  TrainContext built(const Builder& builder, const BuildContext::Job& job) {
    BuildContext building(job, graph_);
    return {building, builder.build(building)};
  }

  OtherTable table_;
  std::string scope_;
  Graph graph_;
  TrainContext context_;
  TrainOpSpec spec_;
  Matrix heldout_logits_;
};

}  // namespace

TrainOpSpec train_op_on(OtherTable table, const BuildContext& context, const Builder& builder) {
  auto op = std::make_unique<OnOtherTable>(context, builder, std::move(table));
  const TrainOpSpec& inner = op->spec();
  return {std::move(op), inner.stopping, inner.hooks, inner.chief_hooks};
}

}  // namespace adanet
