#include <atomic>
#include <boost/test/unit_test.hpp>

#include "adanet/base/hash.h"
#include "adanet/base/parallel.h"
#include "adanet/base/random.h"
#include "adanet/base/shared_cache.h"
#include "adanet/machine/threads.h"
#include "adanet/system/files.h"
#include "adanet/text/text.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

BOOST_AUTO_TEST_SUITE(base)

BOOST_FIXTURE_TEST_CASE(a_file_that_is_not_committed_leaves_the_old_one_and_nothing_else, Scratch) {
  write("kept", "old");
  AtomicFile(path("kept")).stream() << "new";
  BOOST_TEST(read("kept") == "old");
  BOOST_TEST(std::distance(std::filesystem::directory_iterator(path()), {}) == 1);
}

BOOST_FIXTURE_TEST_CASE(writing_to_a_link_writes_through_it, Scratch) {
  std::filesystem::create_symlink(write("target", "old"), path("link"));
  write("link", "new");
  BOOST_TEST(read("target") == "new");
}

BOOST_FIXTURE_TEST_CASE(a_folder_is_made_with_its_parents_or_refused_by_name, Scratch) {
  make_folder(path("a/b"));
  BOOST_TEST(std::filesystem::is_directory(path("a/b")));
  BOOST_TEST(refuses([&] { make_folder(write("file", "") + "/below"); }, {"cannot make the folder", "file/below"}));
}

BOOST_FIXTURE_TEST_CASE(a_files_hash_depends_on_all_its_bytes_and_not_on_its_name, Scratch) {
  const std::string long_text(1'000'000, 'x');
  const auto hash = hash_of_file(write("a", long_text + "1"));
  BOOST_CHECK(hash == hash_of_file(write("b", long_text + "1")));
  BOOST_CHECK(hash != hash_of_file(write("c", long_text + "2")));
  BOOST_CHECK(!hash_of_file(path("absent")));
}

BOOST_AUTO_TEST_CASE(a_name_is_suggested_only_if_it_is_much_like_the_unknown_one) {
  const std::vector<std::string> known{"x", "weight"};
  BOOST_TEST(suggest("wieght", known) == "did you mean 'weight'?");
  BOOST_TEST(suggest("w", known) == "choose from 'x', 'weight'");
}

BOOST_AUTO_TEST_CASE(the_random_stream_is_splitmix64) {
  Random random(0);
  BOOST_TEST(random.bits() == 0xE220A8397B1DCDAFU);
  BOOST_TEST(random.bits() == 0x6E789E6AA1B965F4U);
}

BOOST_AUTO_TEST_CASE(forks_depend_on_their_keys_and_their_order) {
  const Random random(1);
  BOOST_TEST(random.fork("a").bits() == random.fork("a").bits());
  BOOST_TEST(random.fork("a").bits() != random.fork("b").bits());
  BOOST_TEST(random.fork(1).fork(2).bits() != random.fork(2).fork(1).bits());
}

BOOST_AUTO_TEST_CASE(every_task_runs_once_and_shared_values_are_made_once) {
  SharedCache cache;
  std::atomic<int> made = 0;
  std::vector<int> runs(200);
  with_threads(5, [&] {
    BOOST_TEST(thread_count() == 5);
    parallel_queue(20, [&](std::size_t job) {
      parallel_for(10,
                   [&](std::size_t shard) { runs[job * 10 + shard] += cache.get<int>("one", [&] { return ++made; }); });
    });
  });
  BOOST_CHECK(runs == std::vector<int>(200, 1));
}

BOOST_AUTO_TEST_CASE(messages_show_no_control_characters_and_no_broken_letters) {
  BOOST_TEST(in_quotes("a\x1b[2J\n") == "'a\\x1b[2J\\x0a'");
  BOOST_TEST(in_quotes(std::string(79, 'x') + "é and more") == "'" + std::string(79, 'x') + "...'");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
