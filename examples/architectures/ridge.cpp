// Ridge regression, solved at once. For any other loss than squared error it is one Newton step from the best constant.

#include <adanet/plugin.h>
#include <adanet/xtensor.h>

#include <xtensor-blas/xlinalg.hpp>

using namespace adanet;

struct RidgeOptions {
  double l2 = 1;

  void declare(OptionList& options) { options.add("l2", l2, "The penalty on the squares of the weights.").above(0); }
};

class Solve final : public TrainOp {
 public:
  Solve(const TrainContext& context, double l2) : context_(context), l2_(l2) {}

  double step(const Progress& /*progress*/) override {
    const std::vector<Row>& rows = context_.fold().training;
    const Labels labels = gather_labels(context_.problem().data, rows);
    const Matrix start = repeat_row(context_.constant_logits(), rows.size());
    Matrix slopes = start;
    Matrix curvatures = start;
    const double loss = context_.head().total_loss({start, labels.values, labels.weights}, {slopes, curvatures});

    const Array2d inputs = array_of(context_.compute(context_.subnetwork().last_layer, rows));
    Array2d weights = xt::ones<double>({rows.size(), std::size_t{1}});
    std::ranges::copy(labels.weights, weights.begin());
    weights /= xt::mean(weights)();
    const Array2d centres = xt::mean(inputs * weights, {0}, xt::keep_dims);
    const Array2d x = inputs - centres;
    const Array2d targets = -array_of(slopes) / Array2d(xt::mean(array_of(curvatures), {0}, xt::keep_dims) + 1e-12);

    const OneBlasThread one_thread;
    const Array2d gram = xt::linalg::dot(xt::transpose(x), Array2d(x * weights)) + l2_ * xt::eye(x.shape(1));
    const Array2d solution = xt::linalg::solve(gram, xt::linalg::dot(xt::transpose(x), targets));
    assign("logits/weights", solution);
    assign("logits/bias", array_of(start.view().slice(0, 1)) - xt::linalg::dot(centres, solution));
    return loss / static_cast<double>(rows.size());
  }

  // One step leaves nothing to go back to.
  void save() override {}
  void restore() override {}

 private:
  void assign(const std::string& path, const Array2d& values) const {
    Graph& graph = context_.graph();
    std::copy(values.begin(), values.end(), graph.parameter(graph.find(path).id()).values->begin());
  }

  TrainContext context_;
  double l2_;
};

class Ridge final : public Builder {
 public:
  explicit Ridge(const RidgeOptions& options) : options_(options) {}

  std::string name() const override { return "ridge"; }
  Setting hparams() const override { return with_type("ridge", to_setting(options_)); }

  Subnetwork build(BuildContext& context) const override {
    const Value x = context.dense_features();
    return {.last_layer = x, .logits = dense(x, context.logits_dimension(), "logits")};
  }

  TrainOpSpec train_op(TrainContext& context) const override {
    return {std::make_unique<Solve>(context, options_.l2), {.max_steps = 1}};
  }

 private:
  RidgeOptions options_;
};

ADANET_PLUGIN(registry) { registry.add<Builder, Ridge, RidgeOptions>("ridge", "Ridge regression."); }
