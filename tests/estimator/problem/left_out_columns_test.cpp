// Identifiers and copies of the target stay out of the model, and real features stay in.

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "adanet/base/random.h"
#include "tests/estimator/own_table.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

struct Suspected : OwnTable {
  Random random;

  /// Of a column beside noise. `row` gives its cell and the label.
  bool is_kept(const std::string& name, const std::function<std::string(int)>& row, int rows = 200) {
    fill("noise," + name + ",y", rows, [&](int i) { return fmt::format("{:.3f},{}", random.normal(), row(i)); });
    return feature_names().back() == name;
  }

  bool keeps_numbers(const std::string& name, const std::function<int(int)>& number) {
    return is_kept(name,
                   [&](int i) { return fmt::format("{},{}", i % 50 == 7 ? "" : fmt::to_string(number(i)), i / 100); });
  }

  /// `row` is given an amount from 20 to 500.
  bool keeps_beside_amount(const std::function<std::string(double)>& row) {
    return is_kept("other", [&](int /*i*/) { return row(20 + static_cast<double>(random.below(48'000)) / 100); });
  }
};

BOOST_AUTO_TEST_SUITE(left_out_columns)

BOOST_FIXTURE_TEST_CASE(identifiers_may_have_blanks_repeats_steps_and_prefixes, Suspected) {
  for (const char* name : {"customer_id", "OrderNo", "Invoice #", "row", "key", "ticket number", "userid", "patient"}) {
    BOOST_TEST(!keeps_numbers(name, [](int i) { return 5000 + 3 * (i % 40 == 1 ? i - 1 : i); }), name);
  }
  BOOST_TEST(!keeps_numbers("account_number", [](int i) { return 100'000 + i * 7919 % 800'000; }));
  BOOST_TEST(!keeps_numbers("anything", [](int i) { return 1 + i + i / 20; }));
  BOOST_TEST(!keeps_numbers("anything", [](int i) { return 7000 - i; }));
  BOOST_TEST(!is_kept(
      "who", [](int i) { return fmt::format("{},{}", i % 4 == 0 ? "" : fmt::format("C-{}", i % 190), i / 100); }));
}

BOOST_FIXTURE_TEST_CASE(measurements_times_and_recurring_keys_are_no_identifiers, Suspected) {
  BOOST_TEST(keeps_numbers("year", [](int i) { return 1820 + i; }));
  BOOST_TEST(keeps_numbers("built", [](int i) { return 1820 + i; }));
  BOOST_TEST(keeps_numbers("day_number", [](int i) { return 1 + i; }));
  BOOST_TEST(keeps_numbers("wavelength", [](int i) { return 400 + i; }));
  BOOST_TEST(keeps_numbers("depth", [](int i) { return 5 * i; }));
  for (const char* name : {"paid", "reynolds_number", "number_of_visits", "price_index"}) {
    BOOST_TEST(keeps_numbers(name, [](int i) { return 150 + i * i; }), name);
  }
  BOOST_TEST(keeps_numbers("store_id", [](int i) { return i % 45; }));
  set_key(written, "validation.time", "id");
  BOOST_TEST(is_kept("id", [](int i) { return fmt::format("{},{}", i, i % 2); }, 30));
}

BOOST_FIXTURE_TEST_CASE(the_model_learns_from_real_columns_and_not_from_a_recoded_target, Suspected) {
  fill("tenure,churned,y", 300, [&](int i) {
    const bool churned = i % 70 + 10 * random.normal() < 30;
    return fmt::format("{},{:d},{}", i % 70, churned, churned ? "Yes" : "No");
  });
  const std::vector<std::string> expected{"Yes", "No"};
  BOOST_CHECK(classes_predicted(saved_model(), "tenure,churned\n3,\n66,\n") == expected);
  BOOST_TEST(mentions(load().notices.at(0), {"'churned' is left out", "copy of the target 'y'"}));
  set_key(written, "data.types.churned", "numeric");
  BOOST_TEST(feature_names().size() == 2U);
}

BOOST_FIXTURE_TEST_CASE(a_recoding_may_have_blanks_and_rare_classes, Suspected) {
  BOOST_TEST(!is_kept(
      "name", [](int i) { return fmt::format("{},{}", i % 7 == 0 ? "" : fmt::format("kind{}", i % 5), i % 5); }));
  BOOST_TEST(!is_kept("flag", [](int i) { return i % 3 == 0 ? "1,yes" : ",no"; }));
  BOOST_TEST(!is_kept("fraud", [](int i) { return i % 2000 == 0 ? "1,yes" : "0,no"; }, 10'000));
}

BOOST_FIXTURE_TEST_CASE(what_determines_the_class_without_being_a_copy_is_kept, Suspected) {
  BOOST_TEST(is_kept("town", [](int i) { return fmt::format("t{},{}", i % 6, i % 2); }));
  BOOST_TEST(is_kept("score", [](int i) { return fmt::format("{},{:d}", i % 40, i % 40 > 25); }));
  BOOST_TEST(is_kept("family", [](int i) { return fmt::format("f{},{}", i % 2, i % 6); }));
  BOOST_TEST(is_kept("test", [](int i) { return fmt::format("{},{}", i == 4321 ? 0 : i % 2, i % 2); }, 10'000));
  fill("only,y", 100, [](int i) { return fmt::format("v{0},{0}", i % 2); });
  BOOST_TEST(feature_names().size() == 1U);
}

BOOST_FIXTURE_TEST_CASE(a_number_in_other_units_is_a_copy_however_it_is_rounded, Suspected) {
  BOOST_TEST(!keeps_beside_amount([](double y) { return fmt::format("{:.2f},{:.2f}", 0.9173 * y, y); }));
  BOOST_TEST(!keeps_beside_amount([](double y) { return fmt::format("{:.0f},{:.2f}", 32 - 1.8 * y, y); }));
  BOOST_TEST(!keeps_beside_amount([](double y) { return fmt::format("{:.0f},{:.2f}", y / 10, y); }));
  BOOST_TEST(!keeps_beside_amount([](double y) { return fmt::format("{:.0f},{:.0f}", 2.2046 * y, y); }));
  BOOST_TEST(!keeps_beside_amount([](double y) { return fmt::format("{:.2f},{:.2f}", std::log10(y), y); }));
  BOOST_TEST(!keeps_beside_amount([](double y) { return fmt::format("{:g},{:.2f}", std::log1p(y), y); }));
  BOOST_TEST(!keeps_beside_amount([](double y) { return fmt::format("{:.2f},{}", y, std::log(y)); }));
  BOOST_TEST(!keeps_beside_amount([](double y) { return fmt::format("{:.3f},{:.2f}", 235.215 / y, y); }));
  BOOST_TEST(!keeps_beside_amount(
      [](double y) { return fmt::format("{},{:.2f}", y < 100 ? "" : fmt::format("{:g}", y / 7), y); }));
}

BOOST_FIXTURE_TEST_CASE(a_number_that_is_only_very_close_is_kept, Suspected) {
  BOOST_TEST(keeps_beside_amount([&](double y) { return fmt::format("{:.2f},{:.2f}", y + 0.1 * random.normal(), y); }));
  BOOST_TEST(
      is_kept("rooms", [&](int i) { return fmt::format("{},{:.2f}", i % 30, 10 * (i % 30) + random.normal()); }));
  BOOST_TEST(is_kept(
      "year", [](int i) { return fmt::format("{},{:.0f}", 1950 + i, 9000 + 1000 * i + 400 * std::sin(i)); }, 70));
}

BOOST_FIXTURE_TEST_CASE(identifiers_avoid_the_repeats_that_counts_have_by_chance, Suspected) {
  BOOST_TEST(!keeps_numbers("customerid", [](int i) { return 1 + i * 77 % 200; }));
  BOOST_TEST(!keeps_numbers("ID2", [](int i) { return 1 + i * 77 % 200; }));
  BOOST_TEST(keeps_numbers("visitors_num", [&](int /*i*/) { return 1000 + static_cast<int>(random.below(2000)); }));
}

BOOST_FIXTURE_TEST_CASE(a_dummy_of_one_class_is_a_copy_but_a_trait_or_a_series_is_none, Suspected) {
  const auto flags_birds = [](int i) {
    return fmt::format("{:d},{}", i % 3 == 0, std::array{"bird", "cat", "dog"}[i % 3]);
  };
  BOOST_TEST(!is_kept("y_bird", flags_birds));
  BOOST_TEST(is_kept("feathers", flags_birds));
  BOOST_TEST(is_kept("year", [](int i) { return fmt::format("{},{:.1f}", 1820 + i, 3 + 0.37 * i); }));
  BOOST_TEST(!keeps_beside_amount([](double minutes) {
    return fmt::format("{}:{:02}:00,{}", static_cast<int>(minutes) / 60, static_cast<int>(minutes) % 60,
                       static_cast<int>(minutes));
  }));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
