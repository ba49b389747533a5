#include "adanet/graph/ops/features/combinations.h"

#include <map>

#include "adanet/graph/ops/common.h"

namespace adanet {
namespace {

/// Gives keys the numbers from 1 on, and writes the ONNX node that does the same. Any other key gets 0.
template <class Key>
class Numbering {
 public:
  std::int64_t number_of(Key key) { return numbers_.try_emplace(key, size()).first->second; }
  /// One more than the highest number.
  std::int64_t size() const { return std::ssize(numbers_) + 1; }

  std::string lower(OnnxWriter& onnx, const std::string& tensor) const {
    std::vector<Key> keys;
    OnnxWriter::Int64s numbers;
    for (const auto& [key, number] : numbers_) {
      keys.push_back(key);
      numbers.push_back(number);
    }
    return onnx.node("ai.onnx.ml.LabelEncoder", {tensor},
                     {{std::is_same_v<Key, float> ? "keys_floats" : "keys_int64s", keys},
                      {"values_int64s", numbers},
                      {"default_int64", std::int64_t{0}}});
  }

 private:
  std::map<Key, std::int64_t> numbers_;
};

std::string lower_cells(OnnxWriter& onnx, const std::string& x, const GridColumn& grid) {
  const std::string values = onnx.columns(x, {grid.column});
  std::string cells = values;
  if (grid.cells_per_unit > 0) {
    const std::string from_origin = onnx.node("Sub", {values, onnx.scalar(grid.origin)});
    cells = onnx.node("Floor", {onnx.node("Mul", {from_origin, onnx.scalar(grid.cells_per_unit)})});
  }
  const std::string is_zero =
      onnx.node("Less", {onnx.node("Abs", {cells}), onnx.scalar(std::numeric_limits<float>::min())});
  cells = onnx.node("Where", {is_zero, onnx.scalar(0), cells});
  return onnx.node("Where", {onnx.node("IsNaN", {values}), onnx.scalar(GridColumn::missing), cells});
}

// The columns join one at a time, and what is known of them so far is numbered afresh, so no code can overflow.
std::string lower_set(OnnxWriter& onnx, const std::string& x, const ColumnSet& set) {
  std::string numbers;
  OnnxWriter::Int64s known_numbers(set.known.size());
  for (std::size_t i = 0; i < set.columns.size(); ++i) {
    Numbering<float> cells;
    for (const Combination& known : set.known) cells.number_of(known[i]);
    Numbering<std::int64_t> joined;
    for (std::size_t k = 0; k < set.known.size(); ++k)
      known_numbers[k] = joined.number_of(known_numbers[k] * cells.size() + cells.number_of(set.known[k][i]));
    const std::string own = cells.lower(onnx, lower_cells(onnx, x, set.columns[i]));
    if (i == 0) {
      numbers = own;
    } else {
      numbers = joined.lower(onnx, onnx.node("Add", {onnx.node("Mul", {numbers, onnx.integers({cells.size()})}), own}));
    }
  }
  return onnx.cast(numbers, OnnxWriter::Type::float32);
}

// A set's cells are stored column after column, which packs best.
Attributes attributes_of(std::span<const ColumnSet> sets) {
  Integers widths;
  Integers counts;
  Integers columns;
  std::vector<float> origins;
  std::vector<float> cells_per_unit;
  std::vector<float> cells;
  for (const ColumnSet& set : sets) {
    widths.push_back(static_cast<std::int32_t>(set.columns.size()));
    counts.push_back(static_cast<std::int32_t>(set.known.size()));
    for (std::size_t i = 0; i < set.columns.size(); ++i) {
      columns.push_back(set.columns[i].column);
      origins.push_back(set.columns[i].origin);
      cells_per_unit.push_back(set.columns[i].cells_per_unit);
      for (const Combination& known : set.known) cells.push_back(known.at(i));
    }
  }
  return {{"widths", widths},   {"counts", counts}, {"columns", columns},
          {"origins", origins}, {"cells", cells},   {"cells_per_unit", cells_per_unit}};
}

std::vector<ColumnSet> sets_in(const Attributes& attributes) {
  const auto& widths = attributes.get<Integers>("widths");
  const auto& counts = attributes.get<Integers>("counts");
  const auto& columns = attributes.get<Integers>("columns");
  const auto& origins = attributes.get<std::vector<float>>("origins");
  const auto& cells_per_unit = attributes.get<std::vector<float>>("cells_per_unit");
  std::span<const float> cells = attributes.get<std::vector<float>>("cells");
  require(!widths.empty() && counts.size() == widths.size() && total_size(counts) <= cells.size() &&
              total_size(widths) == columns.size() && origins.size() == columns.size() &&
              cells_per_unit.size() == columns.size(),
          "expected a count for each set, and a grid for each of its columns");
  require(std::ranges::none_of(cells, [](float cell) { return std::isnan(cell); }), "a cell must be a number");
  std::vector<ColumnSet> sets;
  for (std::size_t next = 0; const std::int32_t width : widths) {
    const auto count = static_cast<std::size_t>(counts[sets.size()]);
    require(std::cmp_less_equal(width, Combination().size()) && count * width <= cells.size(),
            "expected up to four columns in a set, and their cells");
    ColumnSet& set = sets.emplace_back(ColumnSet{.known = std::vector<Combination>(count)});
    for (std::int32_t i = 0; i < width; ++i, ++next, cells = cells.subspan(count)) {
      set.columns.push_back({columns[next], origins[next], cells_per_unit[next]});
      for (std::size_t k = 0; k < count; ++k) set.known[k][i] = cells[k];
    }
  }
  return sets;
}

class FindCombinations final : public NamedOp<FindCombinations> {
 public:
  static constexpr const char* name = "find_combinations";

  explicit FindCombinations(const Attributes& attributes)
      : columns_(attributes.get<Integers>("columns")), sets_(sets_in(attributes)) {
    for (ColumnSet& set : sets_) {
      CombinationIndex& index = indices_.emplace_back(set.known.size());
      for (const Combination& known : set.known) index.add(known);
      require(index.all().size() == set.known.size(), "a set's combinations must differ");
      set.known = std::vector<Combination>();
    }
  }
  Attributes attributes() const override { return attributes_of(whole_sets()); }

  Shape output_shape(std::span<const Shape> inputs) const override {
    const auto [lowest, highest] = std::ranges::minmax(columns_);
    require(lowest >= 0 && std::cmp_less(highest, only_input_width(inputs)), "a column is out of range");
    return Shape::rows_of(sets_.size());
  }

  void forward(const Forward& pass) const override {
    for (std::size_t i = 0; i < sets_.size(); ++i) {
      for (std::size_t row = 0; row < pass.output.rows; ++row)
        pass.output(row, i) = static_cast<float>(indices_[i].find(sets_[i].combination_of(pass.inputs[0].row(row))));
    }
  }

  std::optional<std::span<const std::int32_t>> picked_columns() const override { return columns_; }

  Work work_per_row(std::span<const Shape> /*inputs*/) const override {
    return (12 * sets_.size() + 3 * columns_.size()) * cost::pick;
  }
  /// A slot, and a combination to compare.
  Work work_for_one_row(std::span<const Shape> inputs) const override {
    constexpr std::size_t cache_line = 64;
    return work_per_row(inputs) + 2 * cache_line * sets_.size() * cost::byte;
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    std::vector<std::string> parts;
    for (const ColumnSet& set : whole_sets()) parts.push_back(lower_set(onnx, inputs[0].tensor, set));
    return onnx.concat(parts);
  }

 private:
  std::vector<ColumnSet> whole_sets() const {
    std::vector<ColumnSet> sets = sets_;
    for (std::size_t i = 0; i < sets.size(); ++i) sets[i].known = indices_[i].all();
    return sets;
  }

  Integers columns_;
  /// Their combinations are in the indices.
  std::vector<ColumnSet> sets_;
  std::vector<CombinationIndex> indices_;
};

}  // namespace

Value find_combinations(Value x, std::span<const ColumnSet> sets) {
  return x.graph().apply(std::make_shared<FindCombinations>(attributes_of(sets)), {x});
}

void add_combination_op(OpTable& table) { table.add<FindCombinations>(); }

}  // namespace adanet
