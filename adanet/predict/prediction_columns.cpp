#include "adanet/predict/prediction_columns.h"

namespace adanet {
namespace {

// One that is a float32 as it stands has no more digits than that.
void write_number(const Target& target, double number, CsvWriter& csv) {
  target.is_unscaled() ? csv.number(static_cast<float>(number)) : csv.number(number);
}

void write_label(const Target& target, float label, CsvWriter& csv) {
  if (target.task == Task::regression) return write_number(target, target.number_of(label), csv);
  csv.text(target.classes[static_cast<std::size_t>(label)]);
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

void PredictionColumns::write(std::span<const float> outputs, CsvWriter& csv) const {
  for (std::size_t k = 0; k < schema_.targets.size(); ++k) {
    const Target& target = schema_.targets[k];
    if (target.task == Task::regression) {
      write_number(target, decoder_.number_of(outputs, k), csv);
      continue;
    }
    const std::size_t chosen = decoder_.class_of(outputs, k);
    const std::span<const float> all = decoder_.outputs_of(outputs, k);
    csv.text(target.classes[chosen]);
    for (const float probability : all.size() > most_listed_ ? all.subspan(chosen, 1) : all) csv.number(probability);
  }
}

void PredictionColumns::write_label_header(CsvWriter& csv) const {
  for (std::size_t k = 0; k < schema_.targets.size(); ++k) csv.text(output_prefix(schema_, k) + "label");
}

void PredictionColumns::write_labels(std::span<const float> labels, CsvWriter& csv) const {
  for (std::size_t k = 0; k < labels.size(); ++k) write_label(schema_.targets[k], labels[k], csv);
}

}  // namespace adanet
