// XGBoost as a member: it grows trees on the head's gradients, and the trees end up in the model file as a forest op,
// so predicting needs neither this plugin nor XGBoost.

#include <xgboost/c_api.h>

#include <cmath>

#include "trees.h"

namespace {

using namespace adanet;

void check(int status) {
  if (status != 0) throw std::runtime_error(XGBGetLastError());
}

using Handle = std::unique_ptr<void, int (*)(void*)>;

Handle matrix_of(const Problem& problem, std::span<const Row> rows) {
  Matrix values = gather_rows(problem.data.features, rows);
  // The terms of free text are codes, which no threshold can make sense of.
  for (std::size_t column = 0; column < values.columns(); ++column) {
    if (problem.schema.features[column].part != Part::term) continue;
    for (std::size_t row = 0; row < values.rows(); ++row) values(row, column) = NAN;
  }
  DMatrixHandle handle = nullptr;
  check(XGDMatrixCreateFromMat(values.flat().data(), values.rows(), values.columns(), NAN, &handle));
  return {handle, XGDMatrixFree};
}

Handle booster_on(std::array<DMatrixHandle, 2> matrices) {
  BoosterHandle handle = nullptr;
  check(XGBoosterCreate(matrices.data(), matrices.size(), &handle));
  return {handle, XGBoosterFree};
}

struct XgboostOptions {
  int max_depth = 6;
  double learning_rate = 0.1;
  Stopping stopping{.patience = 20, .default_steps = 300};

  void declare(OptionList& options) {
    options.add("max_depth", max_depth, "The most splits from a root to a leaf.").between(1, 20);
    options.add("learning_rate", learning_rate, "The share of each Newton step that is taken.").above(0).at_most(1);
    stopping.declare(options);
  }
};

class BoostingRound final : public TrainOp {
 public:
  BoostingRound(const TrainContext& context, const XgboostOptions& options)
      : context_(context),
        max_depth_(options.max_depth),
        labels_(gather_labels(context.problem().data, context.fold().training)),
        training_(matrix_of(context.problem(), context.fold().training)),
        scored_(matrix_of(context.problem(), context.fold().scored())),
        booster_(booster_on({training_.get(), scored_.get()})) {
    const std::map<std::string, std::string> parameters{{"max_depth", std::to_string(options.max_depth)},
                                                        {"eta", std::to_string(options.learning_rate)},
                                                        {"num_class", std::to_string(context.logits_dimension())},
                                                        {"tree_method", "hist"},
                                                        {"base_score", "0"},
                                                        {"nthread", "1"}};  // the search's jobs fill the cores
    for (const auto& [name, value] : parameters) check(XGBoosterSetParam(booster_.get(), name.c_str(), value.c_str()));
  }

  double step(const Progress& /*progress*/) override {
    const Matrix logits = logits_of(training_);
    const Examples examples{logits, labels_.values, labels_.weights};
    Matrix gradients(logits.rows(), logits.columns());
    Matrix hessians(logits.rows(), logits.columns());
    const double loss = context_.head().total_loss(examples, {.gradient = gradients, .hessian = hessians});
    check(XGBoosterBoostOneIter(booster_.get(), training_.get(), gradients.flat().data(), hessians.flat().data(),
                                gradients.flat().size()));
    ++rounds_;
    return loss / examples.total_weight();
  }

  void save() override { saved_rounds_ = rounds_; }
  void restore() override { rounds_ = saved_rounds_; }
  std::optional<ConstView> heldout_logits() override { return heldout_logits_ = logits_of(scored_); }

  Subnetwork freeze(const Subnetwork& /*built*/) override {
    bst_ulong size = 0;
    const char* json = nullptr;
    check(XGBoosterSaveModelToBuffer(booster_.get(), R"({"format": "json"})", &size, &json));
    return {.logits = forest(context_.features(), forest_tables({json, size}, rounds_, context_.constant_logits())),
            .complexity = std::sqrt(max_depth_)};
  }

 private:
  Matrix logits_of(const Handle& rows) const {
    constexpr int margins = 1;
    bst_ulong size = 0;
    const float* sums = nullptr;
    check(XGBoosterPredict(booster_.get(), rows.get(), margins, 0, 0, &size, &sums));
    Matrix logits = repeat_row(context_.constant_logits(), size / context_.logits_dimension());
    for (std::size_t i = 0; i < size; ++i) logits.flat()[i] += sums[i];
    return logits;
  }

  TrainContext context_;
  int max_depth_;
  Labels labels_;
  Handle training_;
  Handle scored_;
  Handle booster_;
  Matrix heldout_logits_;
  std::size_t rounds_ = 0;
  std::size_t saved_rounds_ = 0;
};

class Xgboost final : public Builder {
 public:
  explicit Xgboost(const XgboostOptions& options) : options_(options) {}

  std::string name() const override { return "xgboost"; }
  Setting hparams() const override { return with_type("xgboost", to_setting(options_)); }

  // The constant stands in until the train op is frozen.
  Subnetwork build(BuildContext& context) const override {
    const Value logits = constant(context.graph(), {{context.logits_dimension()}}, context.constant_logits());
    return {.logits = for_each_row(logits, context.features())};
  }

  TrainOpSpec train_op(TrainContext& context) const override {
    return {std::make_unique<BoostingRound>(context, options_), options_.stopping};
  }

 private:
  XgboostOptions options_;
};

}  // namespace

ADANET_PLUGIN(registry) { registry.add<Builder, Xgboost, XgboostOptions>("xgboost", "XGBoost's boosted trees."); }
