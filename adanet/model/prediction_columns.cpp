#include "adanet/model/prediction_columns.h"

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/options/declare.h"

namespace adanet {

PredictionColumns::PredictionColumns(const Target& target, std::optional<double> threshold)
    : target_(target), threshold_(threshold) {
  if (threshold && target.task != Task::binary) {
    throw InputError("a threshold applies only to a binary task, and this model's is " + name_of(target.task));
  }
}

void PredictionColumns::write_header(CsvWriter& csv) const {
  csv.text("prediction");
  for (const std::string& name : target_.classes) csv.text("probability_" + name);
}

void PredictionColumns::write(std::span<const float> values, CsvWriter& csv) const {
  if (target_.task == Task::regression) return write_label(values[0], csv);
  auto chosen = static_cast<std::size_t>(std::ranges::max_element(values) - values.begin());
  if (threshold_) chosen = values[1] > *threshold_ ? 1 : 0;
  csv.text(target_.classes[chosen]);
  for (const float probability : values) csv.number(probability);
}

void PredictionColumns::write_label(float label, CsvWriter& csv) const {
  if (target_.task != Task::regression) {
    csv.text(target_.classes[static_cast<std::size_t>(label)]);
  } else if (target_.offset == 0) {
    csv.number(label);
  } else {
    csv.number(label + target_.offset);
  }
}

}  // namespace adanet
