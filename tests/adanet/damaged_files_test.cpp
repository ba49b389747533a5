#include <boost/test/unit_test.hpp>

#include "adanet/base/files.h"
#include "adanet/base/random.h"
#include "tests/fuzz/read_anything.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

std::string damaged(std::string bytes, Random random) {
  for (std::size_t edits = 1 + random.below(3); edits > 0 && !bytes.empty(); --edits) {
    const std::size_t at = random.below(bytes.size());
    switch (random.below(4)) {
      case 0: bytes[at] = static_cast<char>(random.bits()); break;
      case 1: bytes.erase(at, 1 + random.below(8)); break;
      case 2: bytes.insert(at, bytes.substr(random.below(bytes.size()), 1 + random.below(8))); break;
      default: bytes.resize(at);
    }
  }
  return bytes;
}

BOOST_AUTO_TEST_SUITE(damaged_files)

BOOST_FIXTURE_TEST_CASE(a_damaged_file_is_read_or_refused_as_bad_input, Scratch) {
  std::size_t refused = 0;
  for (const auto& seed : std::filesystem::directory_iterator(source_path("tests/fuzz/seeds"))) {
    BOOST_TEST_CONTEXT(seed.path()) {
      BOOST_TEST(read_anything(seed.path()));
      const std::string bytes = read_file(seed.path());
      for (std::uint64_t i = 0; i < 100; ++i) {
        BOOST_CHECK_NO_THROW(refused += read_anything(write("damaged", damaged(bytes, Random(i)))) ? 0 : 1);
      }
    }
  }
  BOOST_TEST(refused > 100);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
