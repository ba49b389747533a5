#include "heads/metrics/label_metrics.h"

#include <algorithm>
#include <map>

namespace adanet {
namespace {

class ConfusionScore final : public Metric {
 public:
  ConfusionScore(Score score, std::size_t classes, LabelMetric::Formula formula)
      : score_(std::move(score)), confusion_(classes), formula_(std::move(formula)) {}

  void update(const Examples& batch) override {
    for (std::size_t row = 0; row < batch.rows(); ++row) {
      const auto actual = static_cast<std::size_t>(batch.labels(row, 0));
      confusion_.predicted_as(static_cast<std::size_t>(batch.decisions(row, 0)))[actual] += batch.weight(row);
    }
  }

  void merge(const Metric& other) override { confusion_.merge(dynamic_cast<const ConfusionScore&>(other).confusion_); }
  Scores result() const override { return {{score_.name, formula_(confusion_), score_.better}}; }

 private:
  Score score_;
  Confusion confusion_;
  LabelMetric::Formula formula_;
};

/// One that is better high, and needs only each class's totals.
class TallyMetric final : public LabelMetric {
 public:
  using Reading = double (*)(const ClassTally&);

  TallyMetric(const char* name, bool is_binary, Reading read)
      : LabelMetric(name, Direction::higher, is_binary ? Suits::two_classes : Suits::classes), read_(read) {}

  Formula formula_for(const Target& /*target*/) const override {
    return [read = read_](const Confusion& confusion) { return read(confusion.tally()); };
  }

 private:
  Reading read_;
};

struct CostOptions {
  std::map<std::string, std::map<std::string, double>> matrix;

  void declare(OptionList& options) {
    options
        .add("matrix", matrix,
             "For each actual class, the cost of predicting each class. Where it is silent, a right prediction costs "
             "0 and a wrong one 1.")
        .required();
  }
};

class Cost final : public LabelMetric {
 public:
  explicit Cost(CostOptions options)
      : LabelMetric("cost", Direction::lower, Suits::classes), options_(std::move(options)) {}

  Formula formula_for(const Target& target) const override {
    return [costs = costs_for(target)](const Confusion& confusion) {
      double total = 0;
      double weight = 0;
      for (std::size_t cell = 0; cell < costs.size(); ++cell) {
        const double rows = confusion.at(cell / confusion.classes(), cell % confusion.classes());
        total += rows * costs[cell];
        weight += rows;
      }
      return total / weight;
    };
  }

  // Offsets cannot tell one wrong class from another.
  std::optional<Decision> known_decision(const Target& target) const override {
    if (target.task != Task::multiclass) return std::nullopt;
    return Decision{.costs = costs_for(target)};
  }

 private:
  bool is_meant_for(const Target& target) const override {
    const LevelIndex index(target.classes);
    return std::ranges::all_of(options_.matrix, [&](const auto& row) { return index.find(row.first).has_value(); });
  }

  std::vector<double> costs_for(const Target& target) const {
    const std::size_t classes = target.classes.size();
    std::vector<double> costs(classes * classes, 1);
    for (std::size_t k = 0; k < classes; ++k) costs[k * classes + k] = 0;
    const ClassFinder position_of(target, "metrics: cost");
    for (const auto& [actual, row] : options_.matrix) {
      for (const auto& [predicted, cost] : row) costs[position_of(actual) * classes + position_of(predicted)] = cost;
    }
    return costs;
  }

  CostOptions options_;
};

}  // namespace

void Confusion::merge(const Confusion& other) {
  std::ranges::transform(cells_, other.cells_, cells_.begin(), std::plus());
}

ClassTally Confusion::tally() const {
  ClassTally tally(classes_);
  for (std::size_t predicted = 0; predicted < classes_; ++predicted) {
    for (std::size_t actual = 0; actual < classes_; ++actual) tally.add(actual, predicted, at(actual, predicted));
  }
  return tally;
}

std::unique_ptr<Metric> LabelMetric::start_one(const Target& target) const {
  return std::make_unique<ConfusionScore>(Score{.name = name(), .better = better_}, target.classes.size(),
                                          formula_for(target));
}

void register_label_metrics(Registry& registry) {
  const auto add = [&](const char* name, const char* help, TallyMetric::Reading read, bool is_binary = false) {
    registry.add_made<MetricFunction>(name, help, std::make_shared<TallyMetric>(name, is_binary, read));
  };
  add("accuracy", "The share of rows whose class is predicted.", [](const ClassTally& all) { return all.accuracy(); });
  add("balanced_accuracy", "The mean recall of the classes that occur.",
      [](const ClassTally& all) { return all.balanced_accuracy(); });
  add(
      "f1", "The harmonic mean of the positive class's precision and recall.",
      [](const ClassTally& all) { return all.f1(1); }, true);
  add("f1_macro", "The mean F1 of the classes that occur or are predicted.",
      [](const ClassTally& all) { return all.macro_f1(); });
  add("mcc", "Matthews' correlation of the predicted class with the actual one.",
      [](const ClassTally& all) { return all.correlation(); });
  registry.add<MetricFunction, Cost, CostOptions>("cost", "The mean cost of a row's predicted class.");
}

}  // namespace adanet
