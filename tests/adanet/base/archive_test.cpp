#include "adanet/base/archive.h"
#include <boost/test/unit_test.hpp>
#include "adanet/base/hash.h"
#include "adanet/loop/checkpoint_file.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

struct Everything {
  int number = 0;
  std::optional<std::string> text;
  std::optional<double> absent;
  std::map<std::string, std::vector<float>> lists;
  Matrix matrix;
  Setting setting;

  void archive(Archive& state) {
    state.field("number", number).field("text", text).field("absent", absent);
    state.field("lists", lists).field("matrix", matrix).field("setting", setting);
  }
  bool operator==(const Everything&) const = default;
};

Everything filled() {
  return {.number = -3,
          .text = std::string("a\0\xff", 3),
          .lists = {{"empty", {}}, {"two", {1, 2}}},
          .matrix = {{1, 2}, {3, 4}},
          .setting = Setting::Map{{"z", Setting::List(12, 0.1)}, {"a", true}, {"null", {}}, {"count", 2}}};
}

BOOST_AUTO_TEST_SUITE(archives)

BOOST_AUTO_TEST_CASE(loading_replaces_every_kind_of_field) {
  Everything saved = filled();
  Everything loaded{.absent = 1, .lists = {{"stale", {5}}}};
  Archive::decode(Archive::encode(saved), loaded);
  BOOST_CHECK(loaded == saved);
  BOOST_TEST(loaded.setting["count"].is_integer());
}

BOOST_AUTO_TEST_CASE(an_optional_field_is_loaded_only_if_it_was_saved) {
  int saved = 1;
  Archive loading(Archive().optional_field("saved", saved).bytes());
  int replaced = 2;
  int kept = 3;
  loading.optional_field("saved", replaced).optional_field("added", kept);
  BOOST_TEST(replaced == 1);
  BOOST_TEST(kept == 3);
  BOOST_CHECK_THROW(loading.field("added", kept), InputError);
}

BOOST_AUTO_TEST_CASE(bytes_that_are_cut_short_anywhere_are_refused) {
  Everything value = filled();
  const std::string bytes = Archive::encode(value);
  for (std::size_t size = 0; size < bytes.size(); size += 7)
    BOOST_CHECK_THROW(Archive::decode(bytes.substr(0, size), value), InputError);
}

BOOST_FIXTURE_TEST_CASE(a_checkpoint_with_any_byte_changed_is_damaged, Scratch) {
  write_checkpoint(path("whole"), "payload");
  BOOST_TEST(read_checkpoint(path("whole")) == "payload");
  for (std::size_t i = 0; i < read("whole").size(); ++i) {
    std::string bytes = read("whole");
    bytes[i] ^= 2;
    BOOST_TEST(refuses([&] { read_checkpoint(write("bent", bytes)); }, {"bent", i < 8 ? "no checkpoint" : "checksum"}));
  }
}

BOOST_FIXTURE_TEST_CASE(a_checkpoint_of_a_later_release_says_so, Scratch) {
  std::uint64_t version = 3;
  std::uint64_t checksum = hash_of("payload", version);
  write("newer", "ADANETCK" + Archive::encode(version) + Archive::encode(checksum) + "payload");
  BOOST_TEST(refuses<NewerCheckpoint>([&] { read_checkpoint(path("newer")); }, {"version 3", "up to 2"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
