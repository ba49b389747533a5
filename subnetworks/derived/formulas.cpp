#include "subnetworks/derived/formulas.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>

#include "adanet/graph/ops.h"
#include "adanet/options/declare.h"

namespace adanet::derived {
namespace {

using kernels::Arithmetic;
using Positions = std::vector<std::int32_t>;

/// Some threads read them as zero, and a ratio would make much of the difference.
Value without_denormals(Value x) { return x * greater_equal(maximum(x, -x), std::numeric_limits<float>::min()); }

/// The operands that some formulas use, side by side after a 0 and a 1.
class OperandRow {
 public:
  static constexpr std::int32_t zero = 0;
  static constexpr std::int32_t one = 1;

  OperandRow(Value features, std::span<const Operand> operands, std::span<const Formula> formulas) {
    for (const Formula& formula : formulas) {
      for (const std::int32_t used :
           {formula.first, formula.second.operand, formula.third.value_or(formula.second).operand})
        positions_[used] = 0;
    }
    Positions numbers;
    Positions categories;
    Positions sizes;
    std::vector<float> means;
    std::int32_t next = one + 1;
    for (auto& [index, position] : positions_) {
      if (operands[index].category) continue;
      numbers.push_back(operands[index].number);
      position = next++;
    }
    for (auto& [index, position] : positions_) {
      const Operand& operand = operands[index];
      if (!operand.category) continue;
      categories.push_back(*operand.category);
      sizes.push_back(static_cast<std::int32_t>(operand.means.size()));
      means.insert(means.end(), operand.means.begin(), operand.means.end());
      position = next++;
    }
    Graph& graph = features.graph();
    std::vector<Value> parts{for_each_row(constant(graph, {{2}}, std::array{0.F, 1.F}), features)};
    if (!numbers.empty()) parts.push_back(without_denormals(select_columns(features, numbers)));
    if (!categories.empty())
      parts.push_back(
          embedding(select_columns(features, categories), constant(graph, {{means.size(), 1}}, means), sizes));
    row_ = concat(parts);
  }

  Value pick(const Positions& operands) const {
    Positions picked;
    for (const std::int32_t operand : operands) picked.push_back(positions_.at(operand));
    return select_columns(row_, picked);
  }

  // Every column takes all four operations, three of them with a 0 or a 1, so that a few ops serve any formulas.
  Value apply(Value x, std::span<const std::optional<Formula::Term>> terms) const {
    const auto side = [&](Arithmetic operation, std::int32_t neutral) {
      Positions picked;
      for (const auto& term : terms)
        picked.push_back(term && term->operation == operation ? positions_.at(term->operand) : neutral);
      return select_columns(row_, picked);
    };
    x = x * side(Arithmetic::multiply, one);
    x = x / side(Arithmetic::divide, one);
    x = x + side(Arithmetic::add, zero);
    return x - side(Arithmetic::subtract, zero);
  }

 private:
  std::map<std::int32_t, std::int32_t> positions_;
  Value row_;
};

}  // namespace

Value Formulas::compute(Value features, std::size_t count) const {
  const std::span<const Formula> wanted = std::span(formulas).first(count);
  Positions firsts;
  std::vector<std::optional<Formula::Term>> seconds;
  std::vector<std::optional<Formula::Term>> thirds;
  for (const Formula& formula : wanted) {
    firsts.push_back(formula.first);
    seconds.emplace_back(formula.second);
    thirds.push_back(formula.third);
  }
  const OperandRow row(features, operands, wanted);
  const Value results = row.apply(row.apply(row.pick(firsts), seconds), thirds);
  return results + (results - results);  // NOLINT(misc-redundant-expression): ∞ − ∞ is NaN
}

std::string Formulas::describe(const Formula& formula, const Schema& schema) const {
  const auto name = [&](std::int32_t index) {
    const Operand& operand = operands[index];
    const std::string number = name_in_formulas(schema.features[operand.number]);
    return operand.category ? fmt::format("mean({} by {})", number, schema.features[*operand.category].name) : number;
  };
  const auto joined = [&](const std::string& left, Formula::Term term) {
    return fmt::format("{} {} {}", left, "+-*/"[static_cast<std::size_t>(term.operation)], name(term.operand));
  };
  const std::string pair = joined(name(formula.first), formula.second);
  return formula.third ? joined("(" + pair + ")", *formula.third) : pair;
}

std::string name_in_formulas(const Feature& feature) {
  return feature.part == Part::whole ? feature.name : fmt::format("{}({})", name_of(feature.part), feature.name);
}

}  // namespace adanet::derived
