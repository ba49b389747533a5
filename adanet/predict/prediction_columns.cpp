#include "adanet/predict/prediction_columns.h"

#include <algorithm>

#include "adanet/base/error.h"

namespace adanet {
namespace {

void write_label(const Target& target, float label, CsvWriter& csv) {
  if (target.task != Task::regression) {
    csv.text(target.classes[static_cast<std::size_t>(label)]);
  } else if (target.is_unscaled()) {
    csv.number(label);
  } else {
    csv.number(target.number_of(label));
  }
}

}  // namespace

std::string output_prefix(const Schema& schema, std::size_t target) {
  return schema.targets.size() > 1 ? schema.output_name(target) + '/' : "";
}

std::string prediction_name(const Schema& schema, std::size_t target) {
  return output_prefix(schema, target) + "prediction";
}

std::string probability_name(const Schema& schema, std::size_t target, const std::string& label) {
  return output_prefix(schema, target) + "probability_" + label;
}

PredictionColumns::PredictionColumns(const Schema& schema, std::optional<double> threshold, std::size_t most_listed)
    : schema_(schema), threshold_(threshold), most_listed_(most_listed) {
  if (threshold && std::ranges::count(schema.targets, Task::binary, &Target::task) == 0) {
    throw InputError("a threshold applies only to a binary target, and this model has none");
  }
}

void PredictionColumns::write_header(CsvWriter& csv) const {
  for (std::size_t k = 0; k < schema_.targets.size(); ++k) {
    csv.text(prediction_name(schema_, k));
    if (schema_.targets[k].classes.size() > most_listed_) {
      csv.text(output_prefix(schema_, k) + "probability");
      continue;
    }
    for (const std::string& name : schema_.targets[k].classes) csv.text(probability_name(schema_, k, name));
  }
}

void PredictionColumns::write(std::span<const float> values, CsvWriter& csv) const {
  for (const Target& target : schema_.targets) {
    const std::span<const float> own = values.first(target.prediction_width());
    values = values.subspan(own.size());
    if (target.task == Task::regression) {
      write_label(target, own[0], csv);
      continue;
    }
    auto chosen = static_cast<std::size_t>(std::ranges::max_element(own) - own.begin());
    if (threshold_ && target.task == Task::binary) chosen = own[1] > *threshold_ ? 1 : 0;
    csv.text(target.classes[chosen]);
    for (const float probability : own.size() > most_listed_ ? own.subspan(chosen, 1) : own) csv.number(probability);
  }
}

void PredictionColumns::write_label_header(CsvWriter& csv) const {
  for (std::size_t k = 0; k < schema_.targets.size(); ++k) csv.text(output_prefix(schema_, k) + "label");
}

void PredictionColumns::write_labels(std::span<const float> labels, CsvWriter& csv) const {
  for (std::size_t k = 0; k < labels.size(); ++k) write_label(schema_.targets[k], labels[k], csv);
}

}  // namespace adanet
