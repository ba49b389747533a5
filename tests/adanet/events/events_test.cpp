#include <boost/test/unit_test.hpp>
#include <numeric>

#include "adanet/events/records.h"
#include "adanet/events/run.h"
#include "adanet/system/files.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

using namespace events;

void write_run(const std::string& folder, std::int64_t first_step, const std::vector<Event>& events) {
  RunWriter writer(folder, first_step);
  for (const Event& event : events) writer.write(event);
  writer.flush();
}

BOOST_AUTO_TEST_SUITE(event_files)

BOOST_AUTO_TEST_CASE(checksums_have_their_known_values) {
  BOOST_TEST(crc32c("123456789") == 0xE3069283U);
  BOOST_TEST(masked_crc32c("123456789") == 0xC78AB0E5U);
  BOOST_TEST(crc32c(std::string(32, '\xFF')) == 0x62A8AB43U);  // RFC 3720, B.4
}

BOOST_AUTO_TEST_CASE(every_kind_of_value_is_read_back) {
  const Scratch scratch;
  const std::vector<Event> written{{0, "zero", 0.F},
                                   {1, "spread", Histogram::of(std::vector{1.F, 2.F})},
                                   {2, "note", Text{"héllo"}},
                                   {1LL << 40, "table", Tensor{{2, 1}, {3, 4}, "reader", "note"}}};
  write_run(scratch.path("run"), 0, written);
  BOOST_TEST((read_run(scratch.path("run")) == written));

  const std::filesystem::path file = sorted_entries(scratch.path("run")).at(0);
  BOOST_TEST(file.filename().string().starts_with("events.out.tfevents."));
  const std::string bytes = read_file(file);
  std::string_view rest = bytes;
  BOOST_TEST(mentions(take_record(rest).value(), {"brain.Event:2"}));
}

BOOST_AUTO_TEST_CASE(a_later_session_supersedes_the_steps_that_it_repeats) {
  const Scratch scratch;
  write_run(scratch.path(), 0, {{0, "loss", 9.F}, {1, "loss", 8.F}, {2, "loss", 7.F}});
  write_run(scratch.path(), 1, {{1, "loss", 5.F}});
  write_run(scratch.path(), 2, {{2, "loss", 4.F}});
  BOOST_TEST((read_run(scratch.path()) == std::vector<Event>{{0, "loss", 9.F}, {1, "loss", 5.F}, {2, "loss", 4.F}}));
}

BOOST_AUTO_TEST_CASE(a_file_cut_short_gives_its_whole_events_and_a_damaged_one_is_named) {
  const Scratch scratch;
  write_run(scratch.path("run"), 0, {{0, "loss", 9.F}, {1, "loss", 8.F}});
  const std::string bytes = read_file(sorted_entries(scratch.path("run")).at(0));
  BOOST_TEST(read_events(scratch.write("cut", bytes.substr(0, bytes.size() - 1))).size() == 2U);
  for (std::size_t at = 0; at < bytes.size(); at += 5) {
    BOOST_TEST(read_events(scratch.write("cut", bytes.substr(0, at))).size() < 3U);
    std::string damaged = bytes;
    damaged[at] ^= 1;
    BOOST_TEST(refuses([&] { read_events(scratch.write("bad", damaged)); }, {"bad is damaged"}));
  }
}

BOOST_AUTO_TEST_CASE(a_folder_that_cannot_be_made_is_named) {
  const Scratch scratch;
  const std::string blocked = scratch.write("file", "") + "/run";
  BOOST_TEST(refuses<std::runtime_error>([&] { write_run(blocked, 0, {}); }, {blocked}));
}

BOOST_AUTO_TEST_CASE(a_histogram_counts_the_finite_values) {
  const Histogram histogram = Histogram::of(std::vector<float>{0, 0.5, 10.5, 30, not_a_number});
  BOOST_TEST(near(std::vector{histogram.min, histogram.max, histogram.count, histogram.sum, histogram.sum_squares},
                  {0, 30, 4, 41, 1010.5}));
  std::vector<double> counts(30);
  counts[0] = 2;
  counts[10] = counts[29] = 1;
  BOOST_TEST(histogram.counts == counts);
  std::vector<double> limits(30);
  std::iota(limits.begin(), limits.end(), 1);
  BOOST_TEST(histogram.limits == limits);
  BOOST_TEST(Histogram::of(std::vector<float>{7, 7}).counts == std::vector{2.0});
  BOOST_TEST(Histogram::of({}).count == 0);
}

BOOST_AUTO_TEST_CASE(verbatim_text_is_one_indented_block) {
  BOOST_TEST(Text::verbatim("<b>\n```").markdown == "    <b>\n    ```\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
