#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <boost/test/unit_test.hpp>
#include <future>

#include "adanet/system/file_access.h"
#include "adanet/system/files.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

namespace fs = std::filesystem;

struct Replacing : Scratch {
  mode_t earlier_mask = umask(022);

  ~Replacing() { umask(earlier_mask); }

  int mode_of(const std::string& name) const { return static_cast<int>(fs::status(path(name)).permissions()); }
  void write_with_mode(const std::string& name, int mode) const {
    fs::permissions(write(name, "old"), static_cast<fs::perms>(mode));
  }
};

BOOST_AUTO_TEST_SUITE(replacing_files)

BOOST_FIXTURE_TEST_CASE(a_file_keeps_its_mode_and_a_new_one_follows_the_mask, Replacing) {
  for (const int mode : {0600, 0640, 0444, 0775}) {
    write_with_mode("file", mode);
    write_file(path("file"), "new");
    BOOST_TEST(read("file") == "new");
    BOOST_TEST(mode_of("file") == mode);
  }
  write_file(path("fresh"), "new");
  BOOST_TEST(mode_of("fresh") == 0644);
}

BOOST_FIXTURE_TEST_CASE(a_private_files_replacement_is_private_while_it_is_written, Replacing) {
  write_with_mode("file", 0600);
  const std::string temporary = "file." + std::to_string(getpid()) + ".tmp";
  write_with_mode(temporary, 0666);
  const AtomicFile file(path("file"));
  BOOST_TEST(mode_of(temporary) == 0600);
}

BOOST_FIXTURE_TEST_CASE(a_file_that_is_removed_until_it_is_replaced_keeps_its_mode_once, Replacing) {
  write_with_mode("file", 0600);
  remove_until_replaced(path("file"));
  BOOST_TEST(!has("file"));
  write_file(path("file"), "new");
  BOOST_TEST(mode_of("file") == 0600);
  fs::remove(path("file"));
  write_file(path("file"), "unrelated");
  BOOST_TEST(mode_of("file") == 0644);
}

BOOST_FIXTURE_TEST_CASE(the_file_behind_a_link_is_replaced_whole_or_not_at_all, Replacing) {
  write_with_mode("elsewhere/target", 0600);
  fs::create_symlink("target", path("elsewhere/inner"));
  fs::create_symlink("elsewhere/inner", path("link"));
  AtomicFile(path("link")).stream() << "half";
  BOOST_TEST(read("elsewhere/target") == "old");
  write_file(path("link"), "new");
  BOOST_TEST(fs::is_symlink(path("link")));
  BOOST_TEST(read("elsewhere/target") == "new");
  BOOST_TEST(mode_of("elsewhere/target") == 0600);

  fs::create_symlink("loop", path("loop"));
  BOOST_TEST(refuses([&] { write_file(path("loop"), ""); }, {"cannot write", "loop"}));
}

BOOST_FIXTURE_TEST_CASE(a_pipe_and_an_open_file_are_written_through, Replacing) {
  mkfifo(path("pipe").c_str(), 0600);
  const int pipe = open(path("pipe").c_str(), O_RDONLY | O_NONBLOCK);
  write_file(path("pipe"), "new");
  std::string received(3, ' ');
  BOOST_TEST(::read(pipe, received.data(), received.size()) == 3);
  BOOST_TEST(received == "new");
  BOOST_TEST(fs::is_fifo(path("pipe")));
  close(pipe);

  const int log = open(write("log", "old ").c_str(), O_WRONLY | O_APPEND);
  write_file("/dev/fd/" + std::to_string(log), "new");
  BOOST_TEST(::write(log, " later", 6) == 6);
  BOOST_TEST(read("log") == "old new later");
  close(log);
}

BOOST_FIXTURE_TEST_CASE(two_threads_may_replace_one_file_at_once_and_the_later_one_wins, Scratch) {
  AtomicFile slower(path("file"));
  slower.stream() << "begun first";
  std::async(std::launch::async, [&] { write_file(path("file"), "ended first"); }).get();
  slower.commit();
  BOOST_TEST(read("file") == "begun first");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
