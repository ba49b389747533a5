#include "subnetworks/derived/formula_search.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "subnetworks/derived/greedy.h"
#include "subnetworks/derived/residuals.h"
#include "subnetworks/derived/steps.h"
#include "subnetworks/trees/columns/recipes.h"

namespace adanet::derived {
namespace {

using kernels::Arithmetic;
using Offers = std::vector<Scored<Formula>>;

constexpr std::array operations{Arithmetic::add, Arithmetic::subtract, Arithmetic::multiply, Arithmetic::divide};
constexpr std::size_t most_numbers = 256;
constexpr std::size_t most_group_means = 128;
constexpr std::size_t most_averaged_rows = 30'000;
/// A formula is first tried on this many rows, and only the best on all.
constexpr std::size_t screening_rows = 4096;

/// Flags and the like make no new order of the rows.
bool has_several_values(std::span<const float> values) {
  std::set<float> seen;
  for (const float value : values) {
    if (!std::isnan(value) && seen.insert(value).second && seen.size() > 2) return true;
  }
  return false;
}

/// A level of under three rows gets the overall mean, so the model holds no row's own number.
std::vector<float> means_by_code(std::span<const float> numbers, std::span<const float> codes, std::size_t code_count) {
  constexpr double fewest_rows = 3;
  std::vector<double> sums(code_count + 1);
  std::vector<double> counts(code_count + 1);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (std::isnan(numbers[i])) continue;
    for (const std::size_t at : {static_cast<std::size_t>(codes[i]), code_count}) {
      sums[at] += numbers[i];
      ++counts[at];
    }
  }
  std::vector<float> means;
  for (std::size_t code = 0; code < code_count; ++code) {
    const std::size_t at = counts[code] < fewest_rows ? code_count : code;
    means.push_back(static_cast<float>(sums[at] / counts[at]));
  }
  return means;
}

class FormulaSearch {
 public:
  FormulaSearch(const BuildContext& context, bool with_group_means)
      : context_(context),
        residuals_(shared_residuals(context)),
        gradients_(residuals_.gradients),
        random_(shared_stream(context, "formulas")),
        results_(residuals_.rows.size()) {
    add_numbers();
    if (with_group_means) add_group_means();
  }

  Formulas run(std::size_t count) && {
    constexpr std::size_t offers_for_each_choice = 8;
    const std::size_t shortlist = offers_for_each_choice * count;
    if (numbers_ > 1) try_pairs();
    keep_best(offers_, shortlist);
    if (numbers_ > 2) try_triples();
    keep_best(offers_, shortlist);
    const auto score = [this](const Formula& formula) { return gain_of(formula, results_.size()); };
    for (auto& offer : offers_) offer.score = score(offer.item);
    return {std::move(operands_),
            choose_greedily(offers_, count, 0, score, [this](const Formula& formula) { explain(formula); })};
  }

 private:
  void add_numbers() {
    for (const std::int32_t number : sources_in_any_order(context_.schema(), random_, ColumnType::numeric)) {
      if (operands_.size() == most_numbers) break;
      std::vector<float> values = column_of(context_.problem().data, number, residuals_.rows);
      if (!has_several_values(values)) continue;
      operands_.push_back({number});
      values_.push_back(std::move(values));
    }
    numbers_ = operands_.size();
  }

  void add_group_means() {
    std::vector<std::pair<std::int32_t, std::int32_t>> pairs;
    for (const std::int32_t category : sources_in_any_order(context_.schema(), random_, ColumnType::categorical)) {
      for (std::int32_t number = 0; std::cmp_less(number, numbers_); ++number) pairs.emplace_back(number, category);
    }
    random_.shuffle(std::span(pairs));
    // The residuals' rows will not do, since their labels helped to draw them.
    const std::vector<Row> averaged = some_training_rows(context_, most_averaged_rows);
    const Dataset& data = context_.problem().data;
    for (const auto& [number, category] : std::span(pairs).first(std::min(pairs.size(), most_group_means))) {
      const std::size_t codes = trees::code_count(context_.schema().features[category]);
      std::vector<float> means = means_by_code(column_of(data, operands_[number].number, averaged),
                                               column_of(data, category, averaged), codes);
      std::vector<float> values = column_of(data, category, residuals_.rows);
      for (float& value : values) value = means[static_cast<std::size_t>(value)];
      const auto mean = static_cast<std::int32_t>(operands_.size());
      operands_.push_back({operands_[number].number, category, std::move(means)});
      values_.push_back(std::move(values));
      for (const Arithmetic operation : {Arithmetic::subtract, Arithmetic::divide}) offer({number, {operation, mean}});
    }
  }

  std::int32_t any_number() { return static_cast<std::int32_t>(random_.below(numbers_)); }
  Formula::Term any_term() { return {operations.at(random_.below(operations.size())), any_number()}; }

  /// The most formulas of each kind. Few rows can vouch for only few.
  std::size_t tries() const {
    constexpr std::size_t for_each_row = 3;
    constexpr std::size_t most = 12'000;
    return std::min(for_each_row * results_.size(), most) / std::max<std::size_t>(gradients_.rows(), 1);
  }

  void try_pairs() {
    std::vector<Formula> pairs;
    for (std::int32_t a = 0; std::cmp_less(a, numbers_); ++a) {
      for (std::int32_t b = 0; b < a; ++b) {
        for (const Arithmetic operation : operations) pairs.push_back({a, {operation, b}});
      }
    }
    random_.shuffle(std::span(pairs));
    for (const Formula& pair : std::span(pairs).first(std::min(pairs.size(), tries()))) offer(pair);
  }

  // Half go on from the best pairs. The others are for a triple that none of its pairs gives away.
  void try_triples() {
    constexpr std::size_t leading_pairs = 24;
    const Offers pairs(offers_.begin(), offers_.begin() + std::min<std::ptrdiff_t>(std::ssize(offers_), leading_pairs));
    std::set<Formula> triples;
    for (std::size_t i = 0; i < tries() && !pairs.empty(); ++i) {
      Formula extended = pairs[random_.below(pairs.size())].item;
      extended.third = any_term();
      triples.insert(extended);
      triples.insert({any_number(), any_term(), any_term()});
    }
    for (const Formula& triple : triples) {
      const std::int32_t last = triple.third.value_or(triple.second).operand;
      if (triple.first != triple.second.operand && last != triple.first && last != triple.second.operand) offer(triple);
    }
  }

  void offer(const Formula& formula) {
    constexpr std::size_t between_clock_readings = 256;
    if (offers_.size() % between_clock_readings == 0) context_.job().deadline.throw_if_passed();
    offers_.push_back({formula, gain_of(formula, std::min(results_.size(), screening_rows))});
  }

  std::span<const float> evaluate(const Formula& formula, std::size_t rows) {
    const auto side = [&](std::int32_t operand) { return ConstView{values_[operand].data(), 1, rows}; };
    const View results{results_.data(), 1, rows};
    kernels::combine(formula.second.operation, side(formula.first), side(formula.second.operand), results);
    if (formula.third) kernels::combine(formula.third->operation, results, side(formula.third->operand), results);
    return results.flat();
  }

  double gain_of(const Formula& formula, std::size_t rows) {
    const std::span<const float> values = evaluate(formula, rows);
    double gain = 0;
    for (std::size_t k = 0; k < gradients_.rows(); ++k)
      gain += Steps(values, gradients_.row(k), residuals_.variances.row(k)).gain();
    return gain;
  }

  void explain(const Formula& formula) {
    const std::span<const float> values = evaluate(formula, results_.size());
    for (std::size_t k = 0; k < gradients_.rows(); ++k) {
      const std::span<const float> variances = residuals_.variances.row(k);
      Steps(values, gradients_.row(k), variances).explain(values, variances, gradients_.row(k));
    }
  }

  const BuildContext& context_;
  const Residuals& residuals_;
  /// What the formulas chosen so far leave of the residuals'.
  Matrix gradients_;
  Random random_;
  /// The plain numbers come first.
  std::vector<Operand> operands_;
  std::size_t numbers_ = 0;
  /// Each operand's, in the residuals' rows.
  std::vector<std::vector<float>> values_;
  Floats results_;
  Offers offers_;
};

}  // namespace

Formulas search_formulas(const BuildContext& context, std::size_t count) {
  return FormulaSearch(context, true).run(count);
}

Formulas search_arithmetic(const BuildContext& context, std::size_t count) {
  return FormulaSearch(context, false).run(count);
}

}  // namespace adanet::derived
