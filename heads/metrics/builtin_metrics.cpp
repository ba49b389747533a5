#include <fmt/format.h>

#include <cmath>

#include "heads/builtins.h"
#include "heads/metrics/auc.h"
#include "heads/metrics/label_metrics.h"
#include "heads/metrics/target_metric.h"

namespace adanet {
namespace {

std::size_t class_of(const Examples& batch, std::size_t row) { return static_cast<std::size_t>(batch.labels(row, 0)); }

/// The mean, over the classes that occur, of each one's area under the ROC curve against the rest.
class OneAgainstRest final : public Metric {
 public:
  explicit OneAgainstRest(std::size_t classes) : curves_(classes) {}

  void update(const Examples& batch) override {
    for (std::size_t row = 0; row < batch.rows(); ++row) {
      // Two classes have the same area.
      for (std::size_t k = curves_.size() == 2 ? 1 : 0; k < curves_.size(); ++k) {
        // Odds keep the order of probabilities that float32 rounds to 1.
        const float rank = batch.predictions(row, k) / (curves_.size() == 2 ? batch.predictions(row, 0) : 1);
        curves_[k].add(rank, class_of(batch, row) == k, batch.weight(row));
      }
    }
  }

  void merge(const Metric& other) override {
    const auto& theirs = dynamic_cast<const OneAgainstRest&>(other).curves_;
    for (std::size_t k = 0; k < curves_.size(); ++k) curves_[k].merge(theirs.at(k));
  }

  Scores result() const override {
    double sum = 0;
    double classes = 0;
    for (const RankingMetrics& curve : curves_) {
      const double area = find_score(curve.result(), "auc").value;
      sum += std::isnan(area) ? 0 : area;
      classes += std::isnan(area) ? 0 : 1;
    }
    return {{"auc", sum / classes, Direction::higher}};
  }

 private:
  std::vector<RankingMetrics> curves_;
};

struct Auc final : TargetMetric {
  Auc() : TargetMetric("auc", Suits::classes) {}

  std::unique_ptr<Metric> start_one(const Target& target) const override {
    return std::make_unique<OneAgainstRest>(target.classes.size());
  }
  bool has_mean() const override { return false; }
};

struct Brier final : TargetMetric {
  Brier() : TargetMetric("brier", Suits::classes) {}

  std::unique_ptr<Metric> start_one(const Target& /*target*/) const override {
    return mean_over_rows("brier", Direction::lower, [](const Examples& batch, std::size_t row) {
      double sum = 0;
      for (std::size_t k = 0; k < batch.predictions.columns; ++k) {
        sum += std::pow(batch.predictions(row, k) - (class_of(batch, row) == k ? 1.0 : 0.0), 2);
      }
      return batch.predictions.columns == 2 ? sum / 2 : sum;
    });
  }
};

struct TopKOptions {
  int k = 2;

  void declare(OptionList& options) { options.add("k", k, "How many guesses the model gets.").at_least(1); }
};

class TopK final : public TargetMetric {
 public:
  explicit TopK(TopKOptions options) : TargetMetric("top_k_accuracy", Suits::classes), guesses_(options.k) {}

 private:
  std::unique_ptr<Metric> start_one(const Target& /*target*/) const override {
    const auto hit = [guesses = guesses_](const Examples& batch, std::size_t row) {
      const std::size_t label = class_of(batch, row);
      const float own = batch.predictions(row, label);
      int ahead = 0;  // a tie goes to the earlier class, as it does in a prediction
      for (std::size_t k = 0; k < batch.predictions.columns; ++k) {
        ahead += batch.predictions(row, k) > own || (batch.predictions(row, k) == own && k < label) ? 1 : 0;
      }
      return ahead < guesses && !std::isnan(own) ? 1.0 : 0.0;
    };
    return mean_over_rows(fmt::format("top_{}_accuracy", guesses_), Direction::higher, hit);
  }

  int guesses_;
};

struct Mape final : TargetMetric {
  Mape() : TargetMetric("mape", Suits::numbers) {}

  std::unique_ptr<Metric> start_one(const Target& target) const override {
    return mean_over_rows("mape", Direction::lower, [&target](const Examples& batch, std::size_t row) {
      const double label = batch.labels(row, 0);
      return std::abs((batch.predictions(row, 0) - label) * target.magnitude / target.number_of(label));
    });
  }
};

/// The root of a metric's one score.
class Root final : public Metric {
 public:
  explicit Root(std::unique_ptr<Metric> square) : square_(std::move(square)) {}

  void update(const Examples& batch) override { square_->update(batch); }
  void merge(const Metric& other) override { square_->merge(*dynamic_cast<const Root&>(other).square_); }

  Scores result() const override {
    Scores scores = square_->result();
    scores.front().value = std::sqrt(scores.front().value);
    return scores;
  }

 private:
  std::unique_ptr<Metric> square_;
};

struct Rmsle final : TargetMetric {
  Rmsle() : TargetMetric("rmsle", Suits::numbers) {}

  std::unique_ptr<Metric> start_one(const Target& target) const override {
    const auto squared_error = [&target](const Examples& batch, std::size_t row) {
      const double predicted = std::max(target.number_of(batch.predictions(row, 0)), 0.0);
      return std::pow(std::log1p(predicted) - std::log1p(target.number_of(batch.labels(row, 0))), 2);
    };
    return std::make_unique<Root>(mean_over_rows("rmsle", Direction::lower, squared_error));
  }
};

}  // namespace

void register_metrics(Registry& registry) {
  register_label_metrics(registry);
  registry.add<MetricFunction, Auc, NoOptions>(
      "auc", "The area under the ROC curve. For more than two classes, the mean of each against the rest.");
  registry.add<MetricFunction, Brier, NoOptions>(
      "brier", "The squared error of the positive class's probability, or the sum over more than two classes.");
  registry.add<MetricFunction, TopK, TopKOptions>(
      "top_k_accuracy", "How often the class is among the k likeliest. The score is named after k: top_2_accuracy.");
  registry.add<MetricFunction, Mape, NoOptions>("mape",
                                                "The absolute error as a share of the label, which must not be 0.");
  registry.add<MetricFunction, Rmsle, NoOptions>(
      "rmsle", "The root mean squared error of log(1 + number). A prediction below 0 counts as 0.");
}

}  // namespace adanet
