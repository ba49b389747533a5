#include "adanet/stream/prediction_columns.h"

#include "adanet/predict/output_names.h"

namespace adanet {
namespace {

using Kind = TableWriter::Kind;

Kind kind_of(const Target& target) {
  if (target.task != Task::regression) return kind_of_names(target.classes);
  return target.is_unscaled() ? Kind::float32 : Kind::float64;
}

// One that is a float32 as it stands has no more digits than that.
void write_number(const Target& target, double number, TableWriter& table) {
  target.is_unscaled() ? table.number(static_cast<float>(number)) : table.number(number);
}

void write_label(const Target& target, float label, TableWriter& table) {
  if (target.task == Task::regression) return write_number(target, target.number_of(label), table);
  table.text(target.classes[static_cast<std::size_t>(label)]);
}

}  // namespace

void PredictionColumns::write_header(TableWriter& table) const {
  for (std::size_t k = 0; k < schema_.targets.size(); ++k) {
    table.heading(prediction_name(schema_, k), kind_of(schema_.targets[k]));
    if (schema_.targets[k].classes.size() > most_listed_) {
      table.heading(output_prefix(schema_, k) + "probability", Kind::float32);
      continue;
    }
    for (const std::string& name : schema_.targets[k].classes)
      table.heading(probability_name(schema_, k, name), Kind::float32);
  }
}

void PredictionColumns::write(std::span<const float> outputs, TableWriter& table) const {
  for (std::size_t k = 0; k < schema_.targets.size(); ++k) {
    const Target& target = schema_.targets[k];
    if (target.task == Task::regression) {
      write_number(target, decoder_.number_of(outputs, k), table);
      continue;
    }
    const std::size_t chosen = decoder_.class_of(outputs, k);
    const std::span<const float> all = decoder_.outputs_of(outputs, k);
    table.text(target.classes[chosen]);
    for (const float probability : all.size() > most_listed_ ? all.subspan(chosen, 1) : all) table.number(probability);
  }
}

void PredictionColumns::write_bounds_header(std::span<const std::size_t> targets, TableWriter& table) const {
  for (const std::size_t k : targets) {
    for (const char* side : {"lower", "upper"})
      table.heading(output_prefix(schema_, k) + side, kind_of(schema_.targets[k]));
  }
}

void PredictionColumns::write_bounds(std::span<const std::size_t> targets, std::span<const float> bounds,
                                     TableWriter& table) const {
  for (std::size_t i = 0; i < bounds.size(); ++i) write_label(schema_.targets[targets[i / 2]], bounds[i], table);
}

void PredictionColumns::write_label_header(TableWriter& table) const {
  for (std::size_t k = 0; k < schema_.targets.size(); ++k)
    table.heading(label_name(schema_, k), kind_of(schema_.targets[k]));
}

void PredictionColumns::write_labels(std::span<const float> labels, TableWriter& table) const {
  for (std::size_t k = 0; k < labels.size(); ++k) write_label(schema_.targets[k], labels[k], table);
}

}  // namespace adanet
