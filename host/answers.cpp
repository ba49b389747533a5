#include "host/answers.h"

#include <numeric>

#include "adanet/data/table/table_writer.h"
#include "adanet/predict/output_names.h"

namespace adanet::host {
namespace {

Setting::List typed_classes(const Target& target) {
  const TableWriter::Kind kind = kind_of_names(target.classes);
  Setting::List values;
  for (const std::string& name : target.classes) {
    if (kind == TableWriter::Kind::integer) {
      values.emplace_back(std::stoll(name));
    } else {
      values.push_back(kind == TableWriter::Kind::truth ? Setting(name == "True") : Setting(name));
    }
  }
  return values;
}

}  // namespace

Grid grid_for(const Schema& schema, Answer answer) {
  return {.columns = answer == Answer::decision ? schema.targets.size() : schema.prediction_width()};
}

void append_answers(const Decoder& decoder, ConstView outputs, Answer answer, Grid& grid) {
  const std::vector<Target>& targets = decoder.schema().targets;
  for (std::size_t i = 0; i < outputs.rows; ++i, ++grid.rows) {
    const std::span<const float> row = outputs.row(i);
    for (std::size_t k = 0; k < targets.size(); ++k) {
      if (targets[k].task == Task::regression) {
        grid.values.push_back(decoder.number_of(row, k));
      } else if (answer == Answer::decision) {
        grid.values.push_back(static_cast<double>(decoder.class_of(row, k)));
      } else {
        const std::span<const float> probabilities = decoder.outputs_of(row, k);
        const double sum = std::accumulate(probabilities.begin(), probabilities.end(), 0.0);
        for (const float probability : probabilities) grid.values.push_back(probability / sum);
      }
    }
  }
}

void append_bounds(const Schema& schema, std::span<const std::size_t> targets, ConstView bounds, Grid& grid) {
  for (std::size_t row = 0; row < bounds.rows; ++row, ++grid.rows) {
    for (std::size_t i = 0; i < bounds.columns; ++i)
      grid.values.push_back(schema.targets[targets[i / 2]].number_of(bounds(row, i)));
  }
}

Setting describe_targets(const Schema& schema) {
  Setting::List described;
  for (std::size_t k = 0; k < schema.targets.size(); ++k) {
    const Target& target = schema.targets[k];
    described.emplace_back(Setting::Map{{"name", target.name},
                                        {"output_name", schema.output_name(k)},
                                        {"classes", Setting::List(target.classes.begin(), target.classes.end())},
                                        {"values", typed_classes(target)},
                                        {"columns", Setting::List{label_name(schema, k), prediction_name(schema, k)}}});
  }
  return described;
}

}  // namespace adanet::host
