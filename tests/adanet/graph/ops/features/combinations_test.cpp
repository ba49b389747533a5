#include "adanet/graph/ops/features/combinations.h"

#include <boost/test/unit_test.hpp>

#include "adanet/graph/execution/predict.h"
#include "adanet/model/graph_file.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

Value look_for(Graph& graph, const std::vector<ColumnSet>& sets) {
  return find_combinations(graph.input(features_input, Shape::rows_of(2)), sets);
}

BOOST_AUTO_TEST_SUITE(combinations)

BOOST_AUTO_TEST_CASE(a_row_gets_the_number_of_its_values_and_grid_cells_and_still_does_once_stored) {
  Graph graph;
  const GridColumn halves{.column = 1, .origin = 1, .cells_per_unit = 2};
  const NodeId found =
      look_for(graph, {{{{0}}, {{7}, {0}, {GridColumn::missing}}}, {{{0}, halves}, {{7, -1}, {7, 2}, {0, 2}}}}).id();
  const Matrix rows{{7, 0.5}, {7, 2.49F}, {7, 2.5}, {-0.F, 2}, {not_a_number, 2}, {7, not_a_number}, {3, 3e38F}};
  const std::vector<double> expected{1, 1, /**/ 1, 2, /**/ 1, 0, /**/ 2, 3, /**/ 3, 0, /**/ 1, 0, /**/ 0, 0};
  BOOST_TEST(near(predict(graph, found, rows).flat(), expected));
  BOOST_TEST(near(predict(parse_graph(serialize_graph(graph)), found, rows).flat(), expected));
}

BOOST_AUTO_TEST_CASE(an_index_keeps_the_numbers_of_as_many_as_it_has_room_for) {
  CombinationIndex index(1000);
  for (std::uint32_t i = 0; i < 2000; ++i)
    BOOST_REQUIRE(index.add({1, 2, static_cast<float>(i % 1000)}) == i % 1000 + 1);
  BOOST_TEST(index.find({1, 2, 1000}) == 0);
}

BOOST_AUTO_TEST_CASE(sets_that_could_not_be_looked_up_are_refused) {
  const auto build = [](const ColumnSet& set) {
    return [=] {
      Graph graph;
      look_for(graph, {set});
    };
  };
  BOOST_TEST(refuses<GraphError>(build({{{0}}, {{1}, {1}}}), {"must differ"}));
  BOOST_TEST(refuses<GraphError>(build({{{2}}, {{1}}}), {"out of range"}));
  BOOST_TEST(refuses<GraphError>(build({{{0}}, {{not_a_number}}}), {"must be a number"}));
  BOOST_TEST(refuses<GraphError>(build({{{0}}, {}}), {"positive"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
