#include "estimator/spec/private_details.h"

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "adanet/export/graphviz.h"
#include "adanet/model/inspect.h"
#include "estimator/report/findings/findings_file.h"
#include "tests/estimator/own_table.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

BOOST_AUTO_TEST_SUITE(private_details)

BOOST_FIXTURE_TEST_CASE(what_is_passed_on_has_no_folder_and_no_cell_of_one_row, OwnTable) {
  file = "secret folder/train.csv";
  fill("email,pay,note,y", 120, [](int i) {
    const std::string email = i % 2 == 0 ? fmt::format("secret{}@example.org", i) : fmt::format("desk{}@firm", i % 5);
    const std::string note = fmt::format("{} call from secret{}", i % 2 == 0 ? "long" : "short", i);
    return fmt::format("{},{},{},{}", i == 2 ? "SECRET0@example.net" : email, i == 9 ? 987'654 : 21'345 + i % 50, note,
                       i == 5 ? "" : fmt::to_string(i % 3));
  });
  saved_model();
  std::filesystem::rename(path("run"), path("secret folder/earlier"));
  Setting earlier =
      parse_yaml("{type: resampled, subsample: 0.5, builder: {type: saved_model, allow_overlap: true}}", "");
  set_key(earlier, "builder.file", path("secret folder/earlier/"));
  set_key(written, "generator.candidates.0", earlier);
  const Model model = saved_model();

  const reporting::Findings findings = reporting::load_findings(path("run"));
  BOOST_TEST(findings.data.warnings.at(0) == "train.csv: left out 1 row with no 'y'");
  BOOST_TEST(findings.data.columns.at(1).values == "20000 to 990000");
  BOOST_TEST(mentions(findings.spec, {"train.csv", "earlier"}));
  BOOST_TEST(mentions(read("run/spec.yaml"), {"secret folder"}));
  for (const std::string& passed_on : {read("run/model.adanet"), read("run/report.html"), read("run/report.findings"),
                                       inspect(model).to_string(), to_graphviz(model)}) {
    BOOST_TEST(!mentions(passed_on, {"secret"}));
  }
}

BOOST_AUTO_TEST_CASE(a_message_loses_its_folders_and_keeps_its_other_slashes) {
  BOOST_TEST(without_folders_in("/home/jo/My Data/a.csv:3: 5 km/h is not 'N/A'") == "a.csv:3: 5 km/h is not 'N/A'");
  BOOST_TEST(without_folders_in("/x/a.csv has 3 rows, but ../y/b.csv has 4") == "a.csv has 3 rows, but b.csv has 4");
  BOOST_TEST(without_folders_in("cannot open '/x/y z/a.so' or jo/b.csv") == "cannot open 'a.so' or b.csv");
  const Setting spec = parse_yaml("data: {train: Acme Ltd/rows}", "spec");
  BOOST_TEST(without_folders_in("Acme Ltd/rows: it is empty", spec) == "rows: it is empty");
}

BOOST_AUTO_TEST_CASE(a_message_loses_the_cells_that_it_quotes_and_keeps_the_names) {
  const Schema schema{.features = {{"age"}}, .targets = {{"y", Task::binary, {"no", "yes"}}}};
  BOOST_TEST(without_cells_in("column 'who' has 'O'Brien' and 'the Jones' dog', beside 'age' and 'yes'", schema) ==
             "column 'who' has '…' and '…', beside 'age' and 'yes'");
  BOOST_TEST(without_cells_in("the file's line is 'said 'hi' to Al'; skip it") == "the file's line is '…'; skip it");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
