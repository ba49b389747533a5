#include "subnetworks/monotone/drift_rules.h"

#include <algorithm>
#include <functional>
#include <map>

#include "adanet/graph/ops/common.h"
#include "adanet/graph/ops/forest/forms.h"
#include "adanet/kernels/elementwise.h"
#include "subnetworks/monotone/forest_drifts.h"

namespace adanet {
namespace {

using kernels::Arithmetic;
using Numbers = std::vector<float>;

constexpr Drift both_ways{.up = true, .down = true};

/// One row of a value, as an op's passes see it.
template <class T>
BasicView<T> laid_out(T* numbers, const Shape& shape) {
  const std::size_t rows = !shape.batched && shape.dimensions.size() > 1 ? shape.dimensions.front() : 1;
  return {numbers, rows, shape.size() / rows};
}

/// The op's result for one row.
Floats run_on(const Application& applied, std::span<const Floats> inputs) {
  std::vector<ConstView> views;
  for (std::size_t i = 0; i < inputs.size(); ++i) views.push_back(laid_out(inputs[i].data(), applied.shapes[i]));
  Floats result(applied.result.size());
  Matrix scratch(1, applied.op.scratch_width(applied.shapes));
  Floats workspace(applied.op.workspace_size(applied.shapes));
  applied.op.forward({.inputs = views,
                      .output = laid_out(result.data(), applied.result),
                      .scratch = scratch,
                      .workspace = workspace,
                      .shapes = applied.shapes});
  return result;
}

template <class Range, class Test>
Floats ones_where(const Range& values, const Test& test) {
  Floats ones(values.size());
  std::ranges::transform(values, ones.begin(), [&](const auto& value) { return std::invoke(test, value) ? 1.F : 0.F; });
  return ones;
}

/// For each input, 1 where it may move this way and 0 elsewhere.
std::vector<Floats> marks_of(const Application& applied, bool Drift::* way) {
  std::vector<Floats> marks;
  for (const Knowledge* input : applied.inputs) marks.push_back(ones_where(input->drifts, way));
  return marks;
}

/// Lets each number of the result that any of the marks reach move this way.
void follow_marks(const Application& applied, std::span<const Floats> marks, bool Drift::* way, Drifts& drifts) {
  const Floats reached = run_on(applied, marks);
  for (std::size_t i = 0; i < drifts.size(); ++i) drifts[i].*way = drifts[i].*way || reached[i] > 0;
}

template <class DriftAt>
Drifts for_each_number(const Application& applied, const DriftAt& drift_at) {
  Drifts drifts(applied.result.size());
  for (std::size_t i = 0; i < drifts.size(); ++i) drifts[i] = drift_at(i);
  return drifts;
}

Drift scrambled(Drift drift) { return drift.moves() ? both_ways : drift; }

Drifts unproved(const Application& applied) { return Drifts(applied.result.size(), both_ways); }

Drifts of_steady_op(const Application& applied) { return Drifts(applied.result.size()); }

Drifts of_rising_function(const Application& applied) { return applied.inputs[0]->drifts; }

/// For an op that only moves numbers about, adds them up or takes the highest.
Drifts of_gathering(const Application& applied) {
  Drifts drifts(applied.result.size());
  for (const auto way : {&Drift::up, &Drift::down}) follow_marks(applied, marks_of(applied, way), way, drifts);
  return drifts;
}

/// For sums of products of the first two inputs, of which one must be fixed. A third is a bias.
Drifts of_products(const Application& applied) {
  const std::size_t weights = applied.inputs[0]->fixed ? 0 : 1;
  const auto& values = applied.inputs[weights]->fixed;
  if (!values || (applied.inputs.size() > 2 && applied.inputs[2]->moves())) return unproved(applied);
  const Floats positive = ones_where(*values, [](float weight) { return weight > 0; });
  const Floats negative = ones_where(*values, [](float weight) { return weight < 0; });
  Drifts drifts(applied.result.size());
  for (const auto& [way, opposite] : {std::pair(&Drift::up, &Drift::down), std::pair(&Drift::down, &Drift::up)}) {
    std::vector<Floats> marks = marks_of(applied, way);
    marks[weights] = positive;
    follow_marks(applied, marks, way, drifts);
    marks[weights] = negative;
    follow_marks(applied, marks, opposite, drifts);
  }
  return drifts;
}

Drifts of_activation(const Application& applied) {
  const bool rises = only_rises(enum_attribute<Activation>(applied.op.attributes(), "function"));
  const Drifts& input = applied.inputs[0]->drifts;
  return for_each_number(applied, [&](std::size_t i) { return rises ? input[i] : scrambled(input[i]); });
}

Drifts of_arithmetic(const Application& applied) {
  const auto operation = enum_attribute<Arithmetic>(applied.op.attributes(), "operation");
  const Knowledge& left = *applied.inputs[0];
  const Knowledge& right = *applied.inputs[1];
  return for_each_number(applied, [&](std::size_t i) {
    // The smaller side repeats.
    const auto at = [i](const auto& side) { return side[i % side.size()]; };
    const Drift a = at(left.drifts);
    const Drift b = at(right.drifts);
    switch (operation) {
      case Arithmetic::add:
      case Arithmetic::minimum:
      case Arithmetic::maximum: return a | b;
      case Arithmetic::subtract:
      case Arithmetic::greater:
      case Arithmetic::greater_equal: return a | b.reversed();
      case Arithmetic::multiply:
        if (left.fixed) return b.times(at(*left.fixed));
        return right.fixed ? a.times(at(*right.fixed)) : scrambled(a | b);
      case Arithmetic::divide:
        return right.fixed && at(*right.fixed) != 0 ? a.times(at(*right.fixed)) : scrambled(a | b);
      default: return scrambled(a | b);
    }
  });
}

Drifts of_choice(const Application& applied) {
  const auto& inputs = applied.inputs;
  return for_each_number(applied, [&](std::size_t i) {
    return scrambled(inputs[0]->drifts[i]) | inputs[1]->drifts[i] | inputs[2]->drifts[i];
  });
}

Drifts of_weighted_sum(const Application& applied) {
  const Numbers weights = applied.op.attributes().get<Numbers>("weights");
  return for_each_number(applied, [&](std::size_t i) {
    Drift drift;
    for (std::size_t k = 0; k < weights.size(); ++k) drift = drift | applied.inputs[k]->drifts[i].times(weights[k]);
    return drift;
  });
}

/// For an op that takes each column along slopes, which an attribute has row after row.
Drifts along_slopes(const Application& applied, const std::string& attribute) {
  const Numbers slopes = applied.op.attributes().get<Numbers>(attribute);
  const Drifts& input = applied.inputs[0]->drifts;
  return for_each_number(applied, [&](std::size_t i) {
    Drift drift;
    for (std::size_t k = i; k < slopes.size(); k += input.size()) drift = drift | input[i].times(slopes[k]);
    return drift;
  });
}

Drifts of_standard_scores(const Application& applied) { return along_slopes(applied, "factors"); }

Drifts of_straight_pieces(const Application& applied) { return along_slopes(applied, "slopes"); }

Drifts of_interpolation(const Application& applied) {
  if (!applied.inputs[1]->fixed) return unproved(applied);
  const ConstView table = laid_out(applied.inputs[1]->fixed->data(), applied.shapes[1]);
  const Integers sizes = applied.op.attributes().get<Integers>("sizes");
  Drifts drifts(applied.result.size());
  for (std::size_t column = 0, first = 0; column < sizes.size(); first += sizes[column++]) {
    const Drift input = applied.inputs[0]->drifts[column];
    for (std::size_t knot = first + 1; knot < first + sizes[column]; ++knot) {
      for (std::size_t i = 0; i < table.columns; ++i) {
        Drift& drift = drifts[column * table.columns + i];
        drift = drift | input.times(table(knot, i) - table(knot - 1, i));
      }
    }
  }
  return drifts;
}

Drifts of_forest(const Application& applied) {
  return forest_drifts(forest_forms::from_attributes(applied.op.attributes()), applied.inputs[0]->drifts);
}

Drifts by_rule(const Application& applied) {
  static const std::map<std::string_view, Drifts (*)(const Application&)> rules{
      {"activate", of_activation},
      {"affine", of_products},
      {"arithmetic", of_arithmetic},
      {"broadcast", of_gathering},
      {"concat", of_gathering},
      {"exponential", of_rising_function},
      {"for_each_row", of_gathering},
      {"forest", of_forest},
      {"interpolated_embedding", of_interpolation},
      {"is_missing", of_steady_op},
      {"logarithm", of_rising_function},
      {"matmul", of_products},
      {"piecewise_linear", of_straight_pieces},
      {"reduce", of_gathering},
      {"reshape", of_gathering},
      {"select_columns", of_gathering},
      {"slice", of_gathering},
      {"sqrt", of_rising_function},
      {"standardize", of_standard_scores},
      {"transpose", of_gathering},
      {"weighted_sum", of_weighted_sum},
      {"where", of_choice}};
  const auto rule = rules.find(applied.op.type());
  return rule == rules.end() ? unproved(applied) : rule->second(applied);
}

/// Whether NaN in gives NaN out. Any other op could put a number in its place, which would be out of order.
bool hands_on_nan(const Op& op) {
  constexpr std::array<std::string_view, 9> types{"affine",  "concat",         "exponential", "logarithm",   "matmul",
                                                  "reshape", "select_columns", "slice",       "weighted_sum"};
  if (op.type() != "arithmetic") return std::ranges::count(types, op.type()) > 0;
  return enum_attribute<Arithmetic>(op.attributes(), "operation") <= Arithmetic::divide;
}

Knowledge of_steady_inputs(const Application& applied) {
  Knowledge known{.drifts = of_steady_op(applied)};
  if (!std::ranges::all_of(applied.inputs, [](const Knowledge* input) { return input->fixed != nullptr; }))
    return known;
  std::vector<Floats> values;
  for (const Knowledge* input : applied.inputs) values.push_back(*input->fixed);
  known.fixed = std::make_shared<const Floats>(run_on(applied, values));
  return known;
}

}  // namespace

bool Knowledge::moves() const { return std::ranges::any_of(drifts, &Drift::moves); }

Knowledge deduce(const Application& applied) {
  const bool may_vanish = std::ranges::any_of(applied.inputs, &Knowledge::may_vanish);
  if (may_vanish && !hands_on_nan(applied.op)) return {.drifts = unproved(applied), .may_vanish = true};
  if (!may_vanish && std::ranges::none_of(applied.inputs, &Knowledge::moves)) return of_steady_inputs(applied);
  const std::string_view type = applied.op.type();
  return {.drifts = by_rule(applied), .may_vanish = may_vanish || type == "logarithm" || type == "sqrt"};
}

}  // namespace adanet
