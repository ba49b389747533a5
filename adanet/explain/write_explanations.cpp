#include "adanet/explain/write_explanations.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "adanet/explain/explain_source.h"
#include "adanet/predict/output_names.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

void write_headings(const Explainer& explainer, std::span<const std::string> kept_columns,
                    std::span<const Quantity> quantities, TableWriter& table) {
  using Kind = TableWriter::Kind;
  const Schema& schema = explainer.predictor().schema();
  for (const std::string& name : kept_columns) table.heading(name, Kind::text);
  for (const Quantity& quantity : quantities) {
    const Target& target = schema.targets[quantity.target];
    const std::string prefix = output_prefix(schema, quantity.target);
    const Kind kind = target.is_unscaled() ? Kind::float32 : Kind::float64;
    if (target.task == Task::multiclass) table.heading(prefix + "explained_class", kind_of_names(target.classes));
    table.heading(prefix + "base", kind);
    for (const std::string& name : explainer.columns())
      table.heading(fmt::format("{}contribution_{}", prefix, name), kind);
  }
  table.end_row();
}

// With no more digits than the target's predictions have.
void write_cells(const Explanation& explanation, const Target& target, TableWriter& table) {
  const auto write = [&](double value) {
    target.is_unscaled() ? table.number(static_cast<float>(value)) : table.number(value);
  };
  if (target.task == Task::multiclass) table.text(target.classes[explanation.quantity.of_class.value_or(0)]);
  write(explanation.base);
  std::ranges::for_each(explanation.contributions, write);
}

}  // namespace

std::vector<Quantity> quantities_to_write(const Schema& schema, const std::optional<std::string>& named) {
  std::vector<Quantity> quantities;
  std::vector<std::string> known;
  for (const Target& target : schema.targets) {
    Quantity& quantity = quantities.emplace_back(quantities.size());
    if (target.task == Task::binary) quantity.of_class = 1;
    for (std::size_t k = 0; k < target.classes.size(); ++k) {
      if (target.classes[k] == named) quantity.of_class = k;
      known.push_back(target.classes[k]);
    }
  }
  if (!named || std::ranges::count(known, *named) > 0) return quantities;
  throw InputError(fmt::format("the model has no class {}; {}", in_quotes(*named),
                               known.empty() ? "it predicts only numbers" : suggest(*named, known)));
}

Notices write_explanations(const Explainer& explainer, const TableSource& source, const Predictor::Input& input,
                           std::span<const Quantity> quantities, TableWriter& table) {
  // The headings wait for the first row, so that a fault in a small file leaves no output at all.
  bool has_headings = false;
  const auto start = [&] {
    if (!std::exchange(has_headings, true)) write_headings(explainer, input.kept_columns, quantities, table);
  };
  const auto write_row = [&](const Table& batch, std::size_t row, std::span<const Explanation> explanations) {
    start();
    for (const std::string& name : input.kept_columns) table.text(batch.column(name).text(row));
    for (const Explanation& each : explanations)
      write_cells(each, explainer.predictor().schema().targets[each.quantity.target], table);
    table.end_row();
    return table.is_good();
  };
  Notices notices = explain_source(explainer, source, input, quantities, write_row);
  start();
  return notices;
}

}  // namespace adanet
