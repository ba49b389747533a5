// Untidy files, from the search to the predictions.

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "tests/cli/program.h"

namespace adanet::testing {
namespace {

BOOST_AUTO_TEST_SUITE(table_files)

BOOST_FIXTURE_TEST_CASE(a_sheet_with_units_totals_and_notes_gives_the_model_of_its_bare_table, Program) {
  prepare("amount");
  std::string rows;
  for (int i = 0; i < 100; ++i) rows += fmt::format("{},{},{}\n", 1900 + i, i % 10, 3 * (i % 10) + 1);
  write("new.csv", "year,a\n1950,4\n");
  write("train.csv", "year,a,amount\n" + rows);
  succeed("search quick.yaml --out bare");
  write("train.csv",
        "Yearly amounts\n\nyear,a,amount\n,kg,EUR\n" + rows + "Total,450,1450\n,,\nSource: the ledger,,\n");
  succeed("search quick.yaml --out run");
  BOOST_TEST(succeed("predict run new.csv").out == succeed("predict bare new.csv").out);
  BOOST_TEST(table_from("predict run train.csv --keep a").column("a").text(99) == "9");
  BOOST_TEST(mentions(succeed("evaluate run train.csv --json").out, {"\"rows\": 100"}));
}

BOOST_FIXTURE_TEST_CASE(the_keys_of_a_search_hold_for_the_file_that_it_read, Program) {
  prepare("amount");
  std::string text = "a,size,amount\n";
  for (int i = 0; i < 100; ++i)
    text += fmt::format("{},{},{}\n", i % 10, i % 2 == 0 ? "\"big\" one" : "small", 3 * (i % 10));
  write("train.csv", text);
  succeed("search quick.yaml --out run --set data.quotes=false");
  BOOST_TEST(table_from("predict run train.csv").rows() == 100U);
  write("new.csv", "a,size,note\n1,small,\"quoted, as usual\"\n");
  BOOST_TEST(table_from("predict run new.csv").rows() == 1U);
}

BOOST_FIXTURE_TEST_CASE(predict_reads_the_words_in_rows_that_the_search_left_out, Program) {
  prepare("amount");
  std::string rows;
  for (int i = 0; i < 100; ++i) rows += fmt::format("{},{},{}\n", 1900 + i, i % 10, 3 * (i % 10) + 1);
  for (const std::string& lines : {rows + "Whole century,450,1450\n", fmt::format("{0}Later,,\n{0}", rows)}) {
    write("train.csv", "year,a,amount\n" + lines);
    succeed("search quick.yaml --out run --overwrite");
    BOOST_TEST(table_from("predict run/model.adanet train.csv").rows() ==
               static_cast<std::size_t>(std::ranges::count(lines, '\n')));
  }
}

BOOST_FIXTURE_TEST_CASE(a_run_goes_on_under_a_new_encoding_only_if_that_gives_its_rows, Program) {
  const auto save_with = [&](const std::string& town) {
    std::string rows = "x,town,amount\n";
    for (int n = 0; n < 100; ++n)
      rows += fmt::format("{},{},{}\n", n % 17 / 2.0, n % 2 == 0 ? town : "Bern", n % 17 + n % 2 * 9.5);
    write("train.csv", rows);
  };
  prepare("amount");
  save_with("Zürich");
  succeed("search quick.yaml --out run");
  // Its spec names no encoding, as that of a run which guessed one does not.
  save_with("Z\xFCrich");
  const std::string grow = "search quick.yaml --out run --set search.max_iterations=2";
  BOOST_TEST(rejects(grow, {"train.csv:2:", "data.encoding"}));
  succeed("search quick.yaml --out run --set data.encoding=cp1252");
  succeed("search run/spec.yaml --out run");
  BOOST_TEST(mentions(succeed(grow + " --set data.encoding=cp1252").err, {"Resuming after 1 iteration"}));
  BOOST_TEST(rejects(grow + " --set data.encoding=cp1251", {"different run", "data.encoding"}));
}

BOOST_FIXTURE_TEST_CASE(a_table_in_several_files_gives_the_model_of_one_however_they_are_named, Program) {
  BOOST_TEST(mentions(train("amount").out, {"The model learnt from all 300 rows"}));
  const std::string model = read("run/model.adanet");
  const std::string predictions = succeed("predict run train.csv").out;
  const std::string table = read("train.csv");
  const std::size_t cut = table.find('\n', table.size() / 3) + 1;
  write("parts/1.csv", table.substr(0, cut));
  write("parts/2.csv", table.substr(0, table.find('\n') + 1) + table.substr(cut));
  write("second.TXT", read("parts/2.csv"));
  for (const std::string words :
       {"--train parts/1.csv second.TXT quick.yaml", "quick.yaml --train 'parts/*.csv'",
        "--train parts/*.csv quick.yaml", "quick.yaml --set 'data.train=[parts/1.csv, parts/2.csv]'"}) {
    succeed("search --out parted --overwrite " + words);
    BOOST_CHECK_MESSAGE(read("parted/model.adanet") == model, words);
  }
  BOOST_TEST(mentions(succeed("search --out bare --target amount --time-limit 0.3 --train parts/1.csv second.TXT").out,
                      {"300 rows"}));
  BOOST_TEST(read("parted/heldout_predictions.csv").starts_with("file,line,fold,"));
  BOOST_TEST(mentions(succeed("search parted/spec.yaml --out parted").out, {"already finished"}));
  BOOST_TEST(succeed("predict parted 'parts/*.csv'").out == predictions);
  BOOST_TEST(rejects("predict parted 'parts/*.csv' --output parts/2.csv", {"would replace"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
