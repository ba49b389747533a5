#include "heads/metric_function.h"

namespace adanet {
namespace {

using RowValue = std::function<double(const Examples&, std::size_t)>;

class RowMean final : public Metric {
 public:
  RowMean(std::string name, Direction better, RowValue value)
      : name_(std::move(name)), better_(better), value_(std::move(value)) {}

  void update(const Examples& batch) override {
    for (std::size_t row = 0; row < batch.rows(); ++row) total_ += batch.weight(row) * value_(batch, row);
    weight_ += batch.total_weight();
  }

  void merge(const Metric& other) override {
    const auto& theirs = dynamic_cast<const RowMean&>(other);
    total_ += theirs.total_;
    weight_ += theirs.weight_;
  }

  Scores result() const override { return {{name_, total_ / weight_, better_}}; }

 private:
  std::string name_;
  Direction better_;
  RowValue value_;
  double total_ = 0;
  double weight_ = 0;
};

}  // namespace

std::unique_ptr<Metric> mean_over_rows(std::string name, Direction better, RowValue value) {
  return std::make_unique<RowMean>(std::move(name), better, std::move(value));
}

}  // namespace adanet
