#include <fmt/format.h>

#include <bit>
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "adanet/base/archive.h"
#include "adanet/base/random.h"
#include "adanet/data/read/short_decimals.h"
#include "adanet/data/table/packed_numbers.h"
#include "adanet/loop/packed_list.h"
#include "adanet/text/text.h"
#include "tests/support/instruction_sets.h"

namespace adanet::testing {
namespace {

bool are_same(double a, double b) {
  return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b) || (std::isnan(a) && std::isnan(b));
}

BOOST_AUTO_TEST_SUITE(packing)

BOOST_AUTO_TEST_CASE(every_number_comes_back_with_the_same_bits) {
  Random random(1);
  std::vector<double> numbers{0., -0., 134217727, 134217728, 1e-14, 1e-15, 1e300, 0.1 + 0.2, std::nan("")};
  for (int i = 0; i < 20'000; ++i) {
    const double size = std::pow(10, random.uniform(-9, 9)) * random.normal();
    numbers.push_back(i > 12'000 ? size : std::stod(fmt::format("{:.{}g}", size, 1 + random.below(10))));
  }
  PackedNumbers packed;
  packed.append(numbers);
  for (const std::size_t first : {0, 5, 8191, 16'000}) {
    std::vector<double> read(numbers.size() - first);
    packed.read(first, read);
    BOOST_TEST(std::ranges::equal(read, std::span(numbers).subspan(first), are_same));
  }
  BOOST_TEST(packed.has_missing());
}

BOOST_AUTO_TEST_CASE(short_decimals_take_four_bytes_and_long_ones_eight) {
  Random random(2);
  for (const auto& [digits, bytes] : {std::pair(7, 4.0), {17, 8.0}}) {
    std::vector<double> numbers(10'000);
    for (double& number : numbers) number = std::stod(fmt::format("{:.{}g}", random.normal(), digits));
    PackedNumbers packed;
    packed.append(numbers);
    BOOST_TEST(static_cast<double>(packed.bytes()) / 10'000 < 1.02 * bytes);
    BOOST_TEST(!packed.has_missing());
  }
}

BOOST_AUTO_TEST_CASE(a_short_decimal_is_just_what_the_general_parser_makes_of_it) {
  on_each_instruction_set([] {
    Random random(3);
    std::size_t parsed = 0;
    for (int i = 0; i < 20'000; ++i) {
      std::string cell = random.below(3) == 0 ? "-" : "";
      for (std::size_t left = random.below(11); left > 0; --left)
        cell += "00123456789999...-e/:,\xC3"[random.below(23)];
      const std::string text = cell + ",1234567890";
      ShortDecimals decimals(".", text);
      std::vector<NumberBlock::Code> codes(decimals.width());
      const bool has_other = decimals.parse(
          [&](std::size_t /*index*/) { return std::string_view(text).substr(0, cell.size()); }, codes.data());
      const NumberBlock::Code code = codes.front();
      BOOST_TEST_REQUIRE(has_other == (code == ShortDecimals::none), cell);
      const std::string bare = cell.substr(cell.starts_with('-') ? 1 : 0);
      const std::optional<double> number = parse_number(cell);
      const bool is_short = number && bare.size() <= 8 && bare.find('e') == std::string::npos &&
                            (bare.size() == 1 || bare[0] != '0' || bare.find('.') != std::string::npos);
      BOOST_TEST_REQUIRE((code != ShortDecimals::none) == is_short, cell);
      if (!is_short) continue;
      NumberBlock block;
      block.add(code);
      double read = 0;
      block.read(0, {&read, 1});
      BOOST_TEST_REQUIRE(are_same(read, number.value_or(0)), cell);
      ++parsed;
    }
    BOOST_TEST(parsed > 2000U);
  });
}

BOOST_AUTO_TEST_CASE(a_list_of_rows_comes_back_and_is_small_if_it_mostly_counts) {
  Random random(4);
  std::vector<std::size_t> lines{7, 3, 3, 40'000'000'000};
  for (std::size_t line = 0; line < 100'000; ++line) {
    if (random.below(100) > 0) lines.push_back(line);
  }
  PackedList packed(lines);
  const std::string bytes = Archive::encode(packed);
  PackedList loaded;
  Archive::decode(bytes, loaded);
  BOOST_CHECK(loaded.unpack<std::size_t>() == lines);
  BOOST_TEST(bytes.size() < 4000U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
