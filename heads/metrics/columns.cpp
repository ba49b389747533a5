#include "heads/metrics/columns.h"

#include <numeric>

#include "adanet/base/columns.h"
#include "adanet/graph/ops.h"

namespace adanet {
namespace {

class ColumnsMetric final : public Metric {
 public:
  ColumnsMetric(std::unique_ptr<Metric> metric, const BatchColumns& columns, std::string suffix)
      : metric_(std::move(metric)), columns_(columns), suffix_(std::move(suffix)) {}

  void update(const Examples& batch) override {
    const Matrix logits = columns_of(batch.logits, columns_.logits);
    const Matrix labels = columns_of(batch.labels, columns_.labels);
    const auto if_any = [](ConstView whole, ColumnRange range) {
      return whole.empty() ? Matrix() : columns_of(whole, range);
    };
    const Matrix predictions = if_any(batch.predictions, columns_.predictions);
    const Matrix decisions = if_any(batch.decisions, columns_.labels);
    metric_->update({logits, labels, batch.weights, batch.features, predictions, decisions});
  }

  void merge(const Metric& other) override { metric_->merge(*dynamic_cast<const ColumnsMetric&>(other).metric_); }

  Scores result() const override {
    Scores scores = metric_->result();
    for (Score& score : scores) score.name += suffix_;
    return scores;
  }

 private:
  std::unique_ptr<Metric> metric_;
  BatchColumns columns_;
  std::string suffix_;
};

}  // namespace

Matrix columns_of(ConstView whole, ColumnRange range) {
  Matrix part(whole.rows, range.count);
  read_columns(whole, range.first, part);
  return part;
}

Value columns_of(Value whole, ColumnRange range) {
  std::vector<std::int32_t> columns(range.count);
  std::iota(columns.begin(), columns.end(), static_cast<std::int32_t>(range.first));
  return select_columns(whole, std::move(columns));
}

std::unique_ptr<Metric> on_columns(std::unique_ptr<Metric> metric, const BatchColumns& columns, std::string suffix) {
  return std::make_unique<ColumnsMetric>(std::move(metric), columns, std::move(suffix));
}

}  // namespace adanet
