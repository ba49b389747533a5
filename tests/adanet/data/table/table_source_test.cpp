#include <cmath>

#include "adanet/data/read/file_source.h"
#include "adanet/data/table/memory_source.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

using Texts = std::vector<std::string>;

MemorySource five_rows() {
  return {"the frame",
          {Column::of_numbers("x", {1, 2.5, NAN, -200, HUGE_VAL}),
           Column::of_strings("town", Texts{"a", "b", "c", "c", ""}),
           Column::of_timestamps("when", {0, 0.5, 365, NAN, 0})}};
}

BOOST_AUTO_TEST_SUITE(table_sources)

BOOST_AUTO_TEST_CASE(batches_give_every_row_once_with_only_their_own_spellings) {
  const MemorySource source = five_rows();
  const auto batches = source.open({.others = Reading::either, .format = {.missing = {"-200"}}});
  const Table first = batches->next(2);
  BOOST_TEST(near(first.column("x").numbers, {1, 2.5}));
  const Table rest = batches->next(10);
  BOOST_TEST(near(rest.column("x").numbers, {NAN, NAN, NAN}));
  BOOST_TEST(rest.column("town").spellings == (Texts{"c", ""}));
  BOOST_TEST(rest.lines == (std::vector<std::size_t>{3, 4, 5}));
  BOOST_TEST(batches->next(10).rows() == 0U);
}

BOOST_AUTO_TEST_CASE(numbers_and_timestamps_are_spelt_only_when_text_is_asked_for) {
  Notices notices;
  BOOST_TEST(five_rows().read({.others = Reading::either}, notices).column("x").spellings.empty());
  const Table spelt = five_rows().read({.others = Reading::text}, notices);
  BOOST_TEST(spelt.column("x").spellings == (Texts{"1", "2.5", "", "-200"}));
  BOOST_TEST(spelt.column("when").spellings == (Texts{"1970-01-01", "1970-01-01 12:00:00", "1971-01-01", ""}));
}

BOOST_AUTO_TEST_CASE(columns_that_do_not_make_a_table_are_refused) {
  const Column one = Column::of_numbers("x", {1});
  BOOST_TEST(refuses([&] { MemorySource("f", {one, Column::of_numbers("y", {1, 2})}).name(); }, {"'y'", "2 rows"}));
  BOOST_TEST(refuses([&] { MemorySource("f", {one, one}).name(); }, {"two columns", "'x'"}));
  BOOST_TEST(
      refuses([&] { five_rows().open({.columns = {{"tonw", Reading::text}}}); }, {"no column 'tonw'", "'town'"}));
}

BOOST_FIXTURE_TEST_CASE(batches_of_a_file_have_the_labels_of_another, Scratch) {
  const FileSource source(write("x.csv", "x\n1\n2\n3\n"), write("y.csv", "y\nno\nno\nyes\n"));
  const auto batches = source.open({.columns = {{"x", Reading::numbers}, {"y", Reading::text}}, .targets = {"y"}});
  BOOST_TEST(batches->next(2).column("y").spellings == Texts{"no"});
  const Table last = batches->next(2);
  BOOST_TEST(near(last.column("x").numbers, {3}));
  BOOST_TEST(last.column("y").text(0) == "yes");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
