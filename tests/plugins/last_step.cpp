// A hook that writes down a job's last step, for another library to repeat: the rows, the parameters before it, and the
// logits, loss and gradients that it found. The batch must hold all the training rows.

#include <adanet/plugin.h>

#include <fstream>

namespace {

using namespace adanet;

Setting list_of(std::span<const float> values) { return Setting::List(values.begin(), values.end()); }

class WriteLastStep final : public Hook {
 public:
  void before_step(HookContext& job) override {
    if (job.step + 1 < job.max_steps) return;
    const TrainContext& context = job.context;
    const std::vector<Row>& rows = context.fold().training;
    record_.entry("features") = list_of(context.compute(context.features(), rows).flat());
    record_.entry("dense_features") = list_of(context.compute(context.dense_features(), rows).flat());
    record_.entry("labels") = list_of(gather_labels(context.problem().data, rows).values.flat());
    note(job, Tensor::Role::parameter, "parameters");
    record_.entry("logits") = list_of(context.compute(context.subnetwork().logits, rows).flat());
  }

  void after_step(HookContext& job) override {
    if (job.step < job.max_steps) return;
    note(job, Tensor::Role::gradient, "gradients");
    record_.entry("loss") = job.loss;
    std::ofstream(job.context.assets() / "step.json") << to_json(record_);
  }

 private:
  void note(const HookContext& job, Tensor::Role role, const char* key) {
    for (const Tensor& tensor : job.op.tensors()) {
      if (tensor.role != role) continue;
      const std::vector<std::size_t>& dimensions = job.context.graph().node(tensor.node.value()).shape.dimensions;
      record_.entry(key).entry(tensor.name) = Setting::Map{
          {"shape", Setting::List(dimensions.begin(), dimensions.end())}, {"values", list_of(tensor.values.flat())}};
    }
  }

  Setting record_;
};

class LastStep final : public HookMaker {
 public:
  std::unique_ptr<Hook> make(const TrainContext& /*context*/) const override {
    return std::make_unique<WriteLastStep>();
  }
};

}  // namespace

ADANET_PLUGIN(registry) { registry.add<HookMaker, LastStep, NoOptions>("last_step", "Writes step.json."); }
