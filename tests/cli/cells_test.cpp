// Cells that are not plain numbers, from a search to the predictions of its saved model.

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "adanet/serving/model.h"
#include "tests/cli/program.h"

namespace adanet::testing {
namespace {

struct Lines : Program {
  /// A row for each n from 1 to 200, in no order.
  void write_rows(const std::string& header, const std::function<std::string(int)>& row) const {
    std::string text = header + '\n';
    for (int i = 0; i < 200; ++i) text += row(1 + i * 77 % 200) + '\n';
    write("train.csv", text);
  }

  Outcome search(const std::string& more = "--train train.csv --out run",
                 const std::string& candidate = "linear") const {
    write("line.yaml",
          fmt::format("head: {{target: y}}\nvalidation: {{folds: 2}}\nsearch: {{max_iterations: 1, threads: 1}}\n"
                      "generator: {{type: pool, candidates: [{}]}}\n",
                      candidate));
    return succeed("search line.yaml --overwrite " + more);
  }

  /// For a model of the one column `x`. The C API must agree.
  double predicted(const std::string& cell) const {
    write("new.csv", fmt::format("x,other\n\"{}\",a\n", cell));
    const double number = std::stod(table_from("predict run new.csv").column("prediction").text(0));
    std::array<double, 1> served{};
    serving::Model::load(path("run")).predict(std::array{serving::Cell{cell.c_str()}}, served);
    BOOST_TEST(near(served[0] / number, 1), cell);
    return number;
  }
};

constexpr double fit = 0.03;

BOOST_AUTO_TEST_SUITE(written_cells)

BOOST_FIXTURE_TEST_CASE(units_and_words_are_read_on_standard_input_and_in_later_files, Lines) {
  write_rows("x,y", [](int n) {
    return fmt::format("{},{}", n == 124 ? "not weighed" : fmt::format("{}{}", n, n == 47 ? " kg" : ""), 3 * n);
  });
  const Outcome outcome = search("--train - --out run <train.csv");
  BOOST_TEST(mentions(outcome.out + outcome.err, {"200 rows", "'x' (in kg)"}));
  BOOST_TEST(mentions(succeed("inspect run").out, {"in 'kg'"}));
  for (const char* cell : {"150 kg", "150,000 g", "\u00A0150"}) BOOST_TEST(near(predicted(cell), 450, fit));
  BOOST_TEST(predicted("scale broken") == predicted(""));
}

BOOST_FIXTURE_TEST_CASE(a_target_may_have_units_and_stray_words, Lines) {
  using Writer = std::function<std::string(int)>;
  for (const auto& [label, remark, expected] : std::initializer_list<std::tuple<Writer, const char*, double>>{
           {[](int n) { return fmt::format(fmt::runtime(n % 4 == 0 ? "{}000 g" : "{} kg"), n); }, "(in kg)", 150},
           {[](int n) { return n % 4 == 0 ? fmt::format("{}", n / 400.0) : fmt::format("{}%", n / 4.0); }, "(in %)",
            37.5},
           {[](int n) { return fmt::format("{}:{:02}", n / 60, n % 60); }, "(in seconds)", 150},
           {[](int n) { return n % 10 == 0 ? "unrated" : fmt::format("{}.5 stars", n / 20); }, "(in stars)", 7.5},
           {[](int n) { return n % 10 == 0 ? "sold out" : fmt::format("CHF {}.50", n); }, "left out 20 rows", 150.5}}) {
    write_rows("x,y", [&, &label = label](int n) { return fmt::format("{},{}", n * 1.5, label(n)); });
    const Outcome outcome = search();
    BOOST_TEST(mentions(outcome.out + outcome.err, {"regression", remark}));
    BOOST_TEST(near(predicted("225"), expected, fit), remark);
    succeed("evaluate run train.csv");
  }
}

BOOST_FIXTURE_TEST_CASE(features_targets_and_weights_may_be_of_any_magnitude, Lines) {
  for (const int exponent : {-49, 60}) {
    write_rows("x,w,y", [&](int n) {
      return fmt::format("{0}e{1},{2}e{1},{3}e{1}", n, exponent, 1 + n % 3, 2 * n + n % 2 * 10);
    });
    search("--train train.csv --out run --set data.weight=w");
    const double unit = std::pow(10, exponent);
    BOOST_TEST(near(predicted(fmt::format("150e{}", exponent)) / unit, 305, fit));
    const std::string scores = succeed("evaluate run train.csv --json").out;
    BOOST_TEST(near(std::stod(scores.substr(scores.find(':', scores.find("\"mae\"")) + 1)) / unit, 5, 0.2));
  }
}

BOOST_FIXTURE_TEST_CASE(a_saved_model_is_given_its_columns_in_its_own_units, Lines) {
  write_rows("x,y", [](int n) { return fmt::format("{} kg,{} min", n, 2 * n); });
  search("--train train.csv --out earlier");
  write_rows("x,y", [](int n) { return fmt::format("{}500 g,{} s", n, 120 * n + 60); });
  search("--train train.csv --out run --set ensemblers=mean", "{type: saved_model, file: earlier/model.adanet}");
  BOOST_TEST(near(predicted("150000 g"), 18000, fit));
}

BOOST_FIXTURE_TEST_CASE(the_c_api_takes_text_in_utf8_alone, Lines) {
  write_rows("x,y", [](int n) {
    return fmt::format("{},{}", n % 2 == 0 ? "Zürich" : "Bern", (n % 2 == 0 ? 100 : 10) + n / 1000.0);
  });
  search();
  BOOST_TEST(near(predicted("Zürich"), 100, fit));
  std::array<double, 1> result{};
  const serving::Model model = serving::Model::load(path("run"));
  BOOST_TEST(refuses([&] { model.predict(std::array{serving::Cell{.text = "Z\xFCrich"}}, result); }, {"'x'", "UTF-8"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
