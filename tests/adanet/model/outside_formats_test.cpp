#include <sys/resource.h>

#include <boost/test/unit_test.hpp>
#include <csignal>

#include "adanet/events/run.h"
#include "adanet/model/format/safetensors.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

using namespace std::string_literals;

std::string tensor_entry(const std::string& name, const std::string& type, const std::string& shape, int first,
                         int end) {
  return '"' + name + R"(":{"dtype":")" + type + R"(","shape":)" + shape + R"(,"data_offsets":[)" +
         std::to_string(first) + ',' + std::to_string(end) + "]}";
}

Parameters parse_tensors(const std::string& entries, const std::string& data) {
  const std::string header = R"({"__metadata__":{"format":"pt"},)" + entries + "}  ";
  const std::uint64_t length = header.size();
  return parse_safetensors(std::string(reinterpret_cast<const char*>(&length), sizeof length) + header + data);
}

BOOST_AUTO_TEST_SUITE(outside_formats)

BOOST_AUTO_TEST_CASE(safetensors_of_each_floating_point_type_are_read_in_any_order) {
  const Parameters read = parse_tensors(
      tensor_entry("half", "F16", "[3]", 8, 14) + ',' + tensor_entry("double", "F64", "[]", 0, 8) + ',' +
          tensor_entry("empty", "F32", "[0,4]", 8, 8) + ',' + tensor_entry("brain", "BF16", "[1,1]", 14, 16),
      "\0\0\0\0\0\0\xF8\x3F"s + "\x00\xC1\xFF\x7B\x01\x00"s + "\x49\x40");
  BOOST_TEST(read.size() == 3U);
  BOOST_TEST(near(*read.at("double").values, {1.5}, 0));
  BOOST_TEST(near(*read.at("half").values, {-2.5, 65504, 0x1p-24}, 0));
  BOOST_TEST(near(*read.at("brain").values, {3.140625}, 0));
}

BOOST_AUTO_TEST_CASE(each_byte_of_a_safetensors_file_is_in_one_tensor) {
  const auto parse_with_second_at = [](int first, std::size_t size) {
    parse_tensors(tensor_entry("a", "F32", "[2]", 0, 8) + ',' + tensor_entry("b", "F32", "[1]", first, first + 4),
                  std::string(size, '\0'));
  };
  BOOST_TEST(refuses([&] { parse_with_second_at(4, 12); }, {"overlap"}));
  BOOST_TEST(refuses([&] { parse_with_second_at(12, 16); }, {"hole"}));
  BOOST_TEST(refuses([&] { parse_with_second_at(8, 13); }, {"goes on"}));
  BOOST_TEST(refuses([] { parse_tensors(tensor_entry("a", "F32", "[2]", 0, 4), "1234"); }, {"'a'", "shape"}));
  BOOST_TEST(refuses([] { parse_tensors(tensor_entry("a", "I32", "[1]", 0, 4), "1234"); }, {"'a'", "'I32'"}));
}

BOOST_FIXTURE_TEST_CASE(an_events_tag_and_text_are_always_utf_8, Scratch) {
  events::RunWriter writer(path("run"));
  writer.write({1, "caf\xE9/é", events::Text{"\xFF!"}});
  writer.flush();
  BOOST_CHECK(events::read_run(path("run")) ==
              (std::vector<events::Event>{{1, "caf\uFFFD/é", events::Text{"\uFFFD!"}}}));
}

BOOST_FIXTURE_TEST_CASE(events_that_did_not_fit_on_the_disk_are_written_whole_later, Scratch) {
  const std::vector<events::Event> written{
      {1, "a", 1.F}, {2, "b", events::Text{std::string(5000, 'x')}}, {3, "a", 2.F}};
  events::RunWriter writer(path("run"));
  writer.write(written[0]);
  writer.flush();
  writer.write(written[1]);

  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{1000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const Verdict failed = refuses<std::system_error>([&] { writer.flush(); }, {"cannot write"});
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  BOOST_TEST(failed);

  writer.write(written[2]);
  writer.flush();
  BOOST_CHECK(events::read_run(path("run")) == written);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
