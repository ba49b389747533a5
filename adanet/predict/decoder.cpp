#include "adanet/predict/decoder.h"

#include <algorithm>

#include "adanet/base/error.h"

namespace adanet {

std::size_t likeliest_class(std::span<const float> scores) {
  return static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
}

Decoder::Decoder(const Schema& schema, Decision decision) : schema_(schema), decision_(decision) {
  if (decision.threshold && std::ranges::count(schema.targets, Task::binary, &Target::task) == 0) {
    throw InputError("a threshold applies only to a binary target, and this model has none");
  }
  std::size_t start = 0;
  for (const Target& target : schema.targets) {
    starts_.push_back(start);
    start += target.prediction_width();
  }
}

std::span<const float> Decoder::outputs_of(std::span<const float> row, std::size_t target) const {
  return row.subspan(starts_[target], schema_.targets[target].prediction_width());
}

std::size_t Decoder::class_of(std::span<const float> row, std::size_t target) const {
  const std::span<const float> probabilities = outputs_of(row, target);
  if (!decision_.threshold || schema_.targets[target].task != Task::binary) return likeliest_class(probabilities);
  return probabilities[1] > *decision_.threshold ? 1 : 0;
}

double Decoder::number_of(std::span<const float> row, std::size_t target) const {
  return schema_.targets[target].number_of(row[starts_[target]]);
}

void Decoder::decode(std::span<const float> row, std::span<double> values) const {
  std::ranges::copy(row, values.begin());
  for (std::size_t k = 0; k < starts_.size(); ++k) {
    if (schema_.targets[k].task == Task::regression) values[starts_[k]] = number_of(row, k);
  }
}

}  // namespace adanet
