#include <fmt/format.h>
#include <chrono>

#include "adanet/data/table/memory_source.h"
#include "estimator/problem/load_problem.h"
#include "tests/estimator/runs.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

using Type = Column::Type;

/// The same rows as typed columns and as a CSV file.
struct Orders {
  Orders(int first_row, int count) {
    std::vector<double> days;
    std::vector<double> prices;
    std::vector<double> floors;
    std::vector<double> grades;
    std::vector<std::string> towns;
    for (int n = first_row; n < first_row + count; ++n) {
      const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(19'700 + n))};
      days.push_back(19'700 + n);
      prices.push_back(n % 11 == 0 ? NAN : n * 37 % 101 / 4.0);
      floors.push_back(n % 4);
      grades.push_back(10 * (n % 3));
      towns.emplace_back(n % 5 < 2 ? "Oslo" : "Zürich");
      csv += fmt::format("{}-{:02}-{:02},{},{},{},{}\n", static_cast<int>(date.year()),
                         static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), prices.back(),
                         floors.back(), towns.back(), grades.back());
    }
    columns = {Column::of_timestamps("day", days), Column::of_numbers("price", prices),
               Column::of_numbers("floor", floors), Column::of_strings("town", towns, Type::category),
               Column::of_numbers("grade", grades)};
  }
  std::shared_ptr<const TableSource> source() const { return std::make_shared<MemorySource>("the frame", columns); }

  std::vector<Column> columns;
  std::string csv = "day,price,floor,town,grade\n";
};

struct Typed : Runs {
  Orders training{0, 120};
  Orders validation{120, 40};
  Orders test{160, 30};

  LoadedData load(const Tables& tables, const std::string& yaml = "validation: {time: day}") {
    Setting written = parse_yaml(yaml, "spec");
    set_key(written, "data.train", write("train.csv", training.csv));
    set_key(written, "validation.file", write("validation.csv", validation.csv));
    set_key(written, "data.test", write("test.csv", test.csv));
    set_key(written, "head.target", "grade");
    return load_problem(resolve_spec(written, registry), registry, {.tables = tables});
  }
  Tables all_typed() const { return {training.source(), validation.source(), test.source()}; }
};

Verdict is_same(const Dataset& one, const Dataset& other) {
  const auto values = [](const Matrix& matrix) {
    return std::vector<double>(matrix.flat().begin(), matrix.flat().end());
  };
  if (one.times != other.times || one.groups != other.groups || one.labels != other.labels) return false;
  return near(one.features.flat(), values(other.features), 0);
}

BOOST_FIXTURE_TEST_SUITE(typed_tables, Typed)

BOOST_AUTO_TEST_CASE(each_table_may_be_typed_columns_or_their_csv_file) {
  const LoadedData files = load({});
  BOOST_TEST(files.problem.schema.features.size() == 7U);  // a date has four
  for (const Tables& tables : {all_typed(), Tables{.training = training.source()},
                               Tables{.validation = validation.source(), .test = test.source()}}) {
    const LoadedData typed = load(tables);
    BOOST_CHECK(typed.problem.schema.targets == files.problem.schema.targets);
    BOOST_TEST(is_same(typed.problem.data, files.problem.data));
    BOOST_TEST(is_same(typed.test.value_or(Dataset()), files.test.value_or(Dataset())));
  }
}

BOOST_AUTO_TEST_CASE(the_specs_types_and_groups_apply_to_typed_columns) {
  const std::string spec = "data: {types: {floor: categorical}, missing: 0.25}\nvalidation: {group: day}";
  const LoadedData typed = load(all_typed(), spec);
  BOOST_CHECK(typed.problem.schema.features.at(1).type == ColumnType::categorical);
  BOOST_TEST(is_same(typed.problem.data, load({}, spec).problem.data));
}

BOOST_AUTO_TEST_CASE(a_declared_type_is_obeyed_whatever_the_cells_look_like) {
  std::vector<std::string> halves(120);
  std::vector<std::string> notes(120);
  for (std::size_t n = 0; n < halves.size(); ++n) {
    halves[n] = fmt::format("{}.5", n % 3);
    notes[n] = n % 2 == 0 ? "late" : "on time";
  }
  for (Orders* orders : {&training, &validation, &test}) {
    const std::size_t rows = orders->columns.front().rows();
    orders->columns = {Column::of_strings("size", std::span(halves).first(rows), Type::category),
                       Column::of_strings("note", std::span(notes).first(rows), Type::text),
                       Column::of_strings("grade", std::span(halves).first(rows), Type::category)};
  }
  const Schema schema = load(all_typed(), "data: {types: {size: categorical}}").problem.schema;
  BOOST_CHECK(schema.targets.at(0).task == Task::multiclass);
  BOOST_CHECK(schema.features.back().part == Part::term);

  training.columns.back() = Column::of_strings("grade", notes);
  validation.columns.back() = Column::of_strings("grade", std::span(notes).first(40));
  test.columns.back() = Column::of_strings("grade", std::span(notes).first(30));
  BOOST_CHECK(load(all_typed(), "data: {ignore: note}").problem.schema.features.at(0).type == ColumnType::categorical);
}

BOOST_AUTO_TEST_CASE(a_column_of_another_type_than_in_training_is_refused_by_name) {
  const std::vector<Column> columns = test.columns;
  test.columns[1] = Column::of_timestamps("price", columns[0].numbers);
  BOOST_TEST(refuses([&] { load(all_typed()); }, {"'price'", "timestamps"}));
  test.columns = columns;
  test.columns[0] = Column::of_numbers("day", columns[0].numbers);
  BOOST_TEST(refuses([&] { load(all_typed()); }, {"'day'", "holds dates"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
