#include <fmt/format.h>

#include "adanet/base/error.h"
#include "adanet/text/text.h"
#include "heads/builtins.h"
#include "heads/tasks/binary.h"
#include "heads/tasks/multi.h"
#include "heads/tasks/multiclass.h"
#include "heads/tasks/multilabel.h"
#include "heads/tasks/regression.h"

namespace adanet {
namespace {

struct PositiveOptions : HeadOptions {
  std::optional<std::string> positive;

  void declare(OptionList& options) {
    HeadOptions::declare(options);
    options.add("positive", positive,
                "The positive class of a binary target. Unset: the later of the two in sorted order.");
  }
};

template <class Options>
struct WithClassWeights : Options {
  std::optional<std::map<std::string, double>> class_weights;
  bool is_balanced = false;

  void declare(OptionList& options) {
    Options::declare(options);
    options
        .add("class_weights", class_weights,
             "What a row of each class counts for in training, and in no score. Classes that are left out count for 1.")
        .above(0)
        .or_word("balanced", is_balanced);
  }
};

template <class Options>
struct WithOneTarget : Options {
  Problems check() const {
    if (this->target.size() <= 1) return {};
    return {"this type of head takes one target; for several, use multilabel, regression or multi, or give no type"};
  }
};

/// A head with no options of its own, whose targets are read as `task`, or as their cells suggest.
template <class Options, Task... task>
class PlainType final : public HeadType {
 public:
  explicit PlainType(Options options) : options_(std::move(options)) {}

  std::vector<TargetRequest> targets() const override {
    TargetRequest pattern{.task = std::optional<Task>(task...), .positive = positive()};
    if constexpr (requires { options_.class_weights; }) {
      pattern.class_weights.is_balanced = options_.is_balanced;
      if (options_.class_weights) pattern.class_weights.by_name = *options_.class_weights;
    }
    return request_targets(options_, pattern);
  }

  std::unique_ptr<Head> make(std::span<const Target> targets) const override {
    if (positive() && std::ranges::count(targets, Task::binary, &Target::task) == 0) {
      throw InputError("head.positive names a class of a binary target, but no target has just two values");
    }
    return make_head(targets);
  }

 private:
  std::optional<std::string> positive() const {
    if constexpr (std::derived_from<Options, PositiveOptions>) return options_.positive;
    return std::nullopt;
  }

  Options options_;
};

struct RegressionOptions : HeadOptions {
  RegressionLoss loss;

  void declare(OptionList& options) {
    HeadOptions::declare(options);
    options.add("loss", loss.kind,
                "`squared` predicts the mean, `absolute` the median, and `poisson` the mean of a count or rate. "
                "`squared_log` is for rmsle, and `relative` for mape.");
    options
        .add("delta", loss.delta,
             "For huber: the error, in the target's units, beyond which the loss is straight. Unset: the target's "
             "standard deviation.")
        .above(0);
    options
        .add("quantile", loss.quantiles, "For the quantile loss: which one to predict, or several, which never cross.")
        .above(0)
        .below(1);
  }

  Problems check() const {
    using Kind = RegressionLoss::Kind;
    if (loss.delta && loss.kind != Kind::huber) return {"`delta` needs `loss: huber`"};
    if (loss.quantiles != RegressionLoss().quantiles && loss.kind != Kind::quantile) {
      return {"`quantile` needs `loss: quantile`"};
    }
    if (loss.quantiles.empty() ||
        std::ranges::adjacent_find(loss.quantiles, std::greater_equal()) != loss.quantiles.end())
      return {"`quantile` is a number, or a list of them that rises"};
    return {};
  }
};

class RegressionType final : public HeadType {
 public:
  explicit RegressionType(RegressionOptions options) : options_(std::move(options)) {}

  std::vector<TargetRequest> targets() const override {
    using Kind = RegressionLoss::Kind;
    const auto& [loss, delta, quantiles] = options_.loss;
    const TargetRequest pattern{
        .task = Task::regression,
        .nonnegative = loss == Kind::poisson || loss == Kind::squared_log || loss == Kind::relative,
        .nonzero = loss == Kind::relative};
    std::vector<TargetRequest> requests;
    for (const TargetRequest& column : request_targets(options_, pattern)) {
      for (const double quantile : quantiles)
        requests.emplace_back(column).head = quantiles.size() > 1 ? fmt::format("quantile_{}", quantile) : "";
    }
    return requests;
  }

  std::unique_ptr<Head> make(std::span<const Target> targets) const override {
    return std::make_unique<RegressionHead>(targets, options_.loss);
  }

 private:
  RegressionOptions options_;
};

struct MultiOptions {
  std::map<std::string, Choice<HeadType>> heads;

  void declare(OptionList& options) {
    options.add("heads", heads, "The heads by name. One with no type is auto.").required().implied_type = "auto";
  }

  Problems check() const {
    if (heads.empty()) return {"`heads` must name at least one"};
    for (const auto& [name, head] : heads) {
      if (head.setting["type"].text() == "multi") return {in_quotes(name) + " is itself multi; list its heads here"};
    }
    return {};
  }
};

class MultiType final : public HeadType {
 public:
  MultiType(const MultiOptions& options, const Registry& registry) {
    for (const auto& [name, choice] : options.heads) {
      const Setting& weight = choice.setting["weight"];
      parts_.push_back({name, registry.make(choice), weight.is_null() ? 1 : weight.number()});
    }
  }

  std::vector<TargetRequest> targets() const override {
    std::vector<TargetRequest> requests;
    for (const Named& part : parts_) {
      for (const TargetRequest& request : part.type->targets())
        requests.emplace_back(request).head = request.head.empty() ? part.name : part.name + '/' + request.head;
    }
    return requests;
  }

  std::unique_ptr<Head> make(std::span<const Target> targets) const override {
    std::vector<NamedHead> heads;
    for (const Named& part : parts_) {
      const std::size_t count = part.type->targets().size();
      heads.push_back({part.name, part.type->make(targets.first(count)), count, part.weight});
      targets = targets.subspan(count);
    }
    return std::make_unique<MultiHead>(std::move(heads));
  }

 private:
  struct Named {
    std::string name;
    std::shared_ptr<const HeadType> type;
    double weight = 1;
  };

  std::vector<Named> parts_;
};

bool all_are(Task task, std::span<const Target> targets) {
  return std::ranges::count(targets, task, &Target::task) == std::ssize(targets);
}

template <class Options, Task... task>
void add_plain(Registry& registry, const char* type, const char* help) {
  registry.add<HeadType, PlainType<Options, task...>, Options>(type, help);
}

}  // namespace

std::unique_ptr<Head> make_head(const Target& target) {
  if (target.task == Task::binary) return std::make_unique<BinaryHead>();
  if (target.task == Task::multiclass) return std::make_unique<MulticlassHead>(target.classes.size());
  return std::make_unique<RegressionHead>(std::span(&target, 1));
}

std::unique_ptr<Head> make_head(std::span<const Target> targets) {
  if (targets.size() == 1) return make_head(targets.front());
  if (all_are(Task::regression, targets)) return std::make_unique<RegressionHead>(targets);
  if (all_are(Task::binary, targets)) return std::make_unique<MultilabelHead>(targets.size());
  std::vector<NamedHead> heads;
  heads.reserve(targets.size());
  for (const Target& target : targets) heads.push_back({target.name, make_head(target)});
  return std::make_unique<MultiHead>(std::move(heads));
}

std::optional<std::string> loss_that_suits(std::string_view metric) {
  using Kind = RegressionLoss::Kind;
  const std::map<std::string_view, Kind> losses{{"rmse", Kind::squared},
                                                {"r2", Kind::squared},
                                                {"mae", Kind::absolute},
                                                {"mape", Kind::relative},
                                                {"rmsle", Kind::squared_log}};
  const auto found = losses.find(metric);
  return found == losses.end() ? std::nullopt : std::optional(name_of(found->second));
}

Setting settle_head_type(Setting head, std::span<const Target> targets) {
  if (head["type"].text() != "auto") return head;
  if (targets.size() == 1 || all_are(Task::regression, targets)) {
    head.entry("type") = name_of(targets.front().task);
  } else if (all_are(Task::binary, targets)) {
    head.entry("type") = "multilabel";
  }
  return head;
}

void register_heads(Registry& registry) {
  add_plain<WithClassWeights<PositiveOptions>>(
      registry, "auto", "The task that the targets' values suggest. Targets of different kinds get a head each.");
  registry.add<HeadType, RegressionType, RegressionOptions>("regression", "One or more numbers.");
  add_plain<WithOneTarget<WithClassWeights<PositiveOptions>>, Task::binary>(registry, "binary", "One of two classes.");
  add_plain<WithOneTarget<WithClassWeights<HeadOptions>>, Task::multiclass>(registry, "multiclass",
                                                                            "One of several classes.");
  add_plain<PositiveOptions, Task::binary>(registry, "multilabel", "Several yes-or-no labels, a column each.");
  registry.add<HeadType, MultiType, MultiOptions>("multi",
                                                  "Several named heads. The loss is the weighted sum of theirs.");
}

}  // namespace adanet
