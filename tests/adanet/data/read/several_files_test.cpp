#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "tests/support/checks.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

struct Parts : Scratch {
  ReadingPlan plan{.others = Reading::either};

  static std::string counting(int first, int end, const char* row) {
    std::string text;
    for (int i = first; i < end; ++i) text += fmt::format(fmt::runtime(row), i);
    return text;
  }
};

BOOST_AUTO_TEST_SUITE(several_files)

BOOST_FIXTURE_TEST_CASE(files_match_by_name_whatever_their_dialects, Parts) {
  write("p1.csv", "x,kind\n" + counting(0, 40, "{}.5,a\n"));
  write("p2.csv", "Exported today\nkind;x\nb;7,25\nc;8,25\n");
  write("p3.csv", "x,kind\n");
  const Table table = read_table(path("p*.csv"), plan);
  const std::vector<double> x = table.numbers(table.column("x"), {}, "");
  BOOST_TEST(near(std::span(x).last(3), {39.5, 7.25, 8.25}, 0));
  BOOST_CHECK((table.column("kind").spellings == std::vector<std::string>{"a", "b", "c"}));
  BOOST_TEST(mentions(table.place_of(41), {"line 4 of", "p2.csv"}));
  BOOST_TEST(refuses([&] { table.refuse(table.column("x"), 40, "is odd"); }, {"p2.csv:3: column 'x' is odd"}));
}

BOOST_FIXTURE_TEST_CASE(a_column_has_the_form_that_it_would_in_one_file, Parts) {
  write("p1.csv", "few,many,worded,priced\n" + counting(0, 40, "1,{0},{0}.5,${0}\n"));
  write("p2.csv", "few,many,worded,priced\n" + counting(40, 80, "2,3,unknown,€{0}\n"));
  const Table table = read_table(path("p?.csv"), plan);
  BOOST_TEST(table.column("few").is_spelt());
  BOOST_TEST(table.numbers(table.column("many"), {}, "").back() == 3);
  BOOST_TEST(!table.column("many").is_spelt());
  BOOST_TEST(table.column("worded").text(1) == "1.5");
  BOOST_TEST(table.column("worded").text(79) == "unknown");
  BOOST_TEST(table.column("priced").text(79) == "€79");
}

BOOST_FIXTURE_TEST_CASE(batches_go_through_listed_files_in_their_order, Parts) {
  const FileSource source(write("b.csv", "x,y\n1,1\n2,1\n3,1\n") + "\n" + write("a.csv", "y,x\n1,4\n"));
  const auto batches = source.open({.columns = {{"x", Reading::numbers}}});
  std::vector<double> all;
  for (Table batch = batches->next(2); batch.rows() > 0; batch = batches->next(2))
    std::ranges::copy(batch.column("x").numbers, back_inserter(all));
  BOOST_TEST(near(all, {1, 2, 3, 4}));
}

BOOST_FIXTURE_TEST_CASE(files_that_make_no_one_table_are_refused, Parts) {
  const std::string first = write("p1.csv", "x,y\n1,\"1.5 kg\"\n");
  const auto is_refused = [&](const std::string& name, std::initializer_list<std::string_view> parts) {
    return refuses([&] { read_table(name, plan); }, parts);
  };
  BOOST_TEST(is_refused(first + "\n" + write("more.csv", "x,y,z\n1,2,3\n"), {"p1.csv has no column 'z'"}));
  BOOST_TEST(is_refused(first + "\n" + write("less.csv", "x,\"w\"\n1,2\n"), {"has no column 'w'"}));
  BOOST_TEST(is_refused(first + "\n" + write("comma.csv", "x;y\n1;2,25 kg\n"), {"column 'y'", "decimal commas"}));
  BOOST_TEST(is_refused(first + "\n" + path("p*.csv"), {"p1.csv", "twice"}));
  BOOST_TEST(is_refused(write("d1.csv", "x;y\n" + counting(100, 140, "1.{};1\n")) + "\n" +
                            write("d2.csv", "x;y\n" + counting(100, 140, "1.{},5;1\n")),
                        {"column 'x'", "data.decimal"}));
  BOOST_TEST(is_refused(path("q*.csv"), {"cannot read", "q*.csv"}));
}

BOOST_FIXTURE_TEST_CASE(a_file_whose_name_looks_like_a_pattern_is_that_file, Parts) {
  write("t1.csv", "x,y\n1,2\n3,4\n");
  BOOST_TEST(read_table(write("t[1].csv", "x,y\n5,6\n"), plan).rows() == 1U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
