#include "adanet/data/files/byte_source.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <boost/test/unit_test.hpp>

#include "tests/support/checks.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

using namespace std::string_literals;

/// What `printf 'a\n1\n' | gzip -n` writes.
const std::string packed_rows =
    "\x1F\x8B\x08\x00\x00\x00\x00\x00\x00\x03\x4B\xE4\x32\xE4\x02\x00\x00\x24\xC1\x89\x04\x00\x00\x00"s;

struct Packed : Scratch {
  std::string unpacked(const std::string& bytes) const {
    std::string all;
    ByteSource(write("t.gz", bytes)).read(1000, all);
    return all;
  }
};

BOOST_AUTO_TEST_SUITE(byte_source)

BOOST_FIXTURE_TEST_CASE(whatever_was_appended_to_a_gzip_file_is_read, Packed) {
  BOOST_TEST(unpacked(packed_rows + "2\n3\n") == "a\n1\n2\n3\n");
  BOOST_TEST(unpacked(packed_rows + packed_rows + "2") == "a\n1\na\n1\n2");
  BOOST_TEST(unpacked(packed_rows + std::string(100'000, '\0') + packed_rows + "\0\0"s) == "a\n1\na\n1\n");
}

BOOST_FIXTURE_TEST_CASE(a_later_member_that_is_broken_is_refused, Packed) {
  BOOST_TEST(refuses([&] { unpacked(packed_rows + packed_rows.substr(0, 12)); }, {"t.gz", "cut short"}));
  BOOST_TEST(refuses([&] { unpacked(packed_rows + packed_rows.substr(0, 16) + "12345678"); }, {"t.gz", "damaged"}));
}

BOOST_AUTO_TEST_CASE(a_pipe_can_be_read_a_second_time) {
  std::string text = "code,x\n";
  for (int i = 1; i <= 100; ++i) text += fmt::format("{0:04},{0}\n", i);
  text += "A1,0\nTotal,5050\n";
  std::array<int, 2> ends{};
  BOOST_REQUIRE(pipe(ends.data()) == 0);
  BOOST_REQUIRE(write(ends[1], text.data(), text.size()) == std::ssize(text));
  close(ends[1]);
  const Table table = read_table(fmt::format("/dev/fd/{}", ends[0]), {.others = Reading::either});
  close(ends[0]);
  BOOST_TEST(table.rows() == 101U);
  BOOST_TEST(table.column("code").text(6) == "0007");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
