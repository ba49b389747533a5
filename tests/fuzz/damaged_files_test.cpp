#include <boost/test/unit_test.hpp>

#include "adanet/base/random.h"
#include "adanet/model/model_file.h"
#include "adanet/system/files.h"
#include "tests/fuzz/targets.h"
#include "tests/support/bounded_model.h"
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

struct Damage : Scratch {
  std::size_t used = 0;
  std::size_t refused = 0;

  /// Damages each file under `folder` whose name ends in `ending`, in `trials` ways.
  void try_on(bool (*use)(const std::string&), const char* folder, std::string_view ending, std::uint64_t trials) {
    for (const auto& seed : std::filesystem::recursive_directory_iterator(source_path(folder))) {
      if (seed.path().string().ends_with(ending)) try_on(use, seed.path(), trials);
    }
  }

  void try_on(bool (*use)(const std::string&), const std::filesystem::path& seed, std::uint64_t trials) {
    BOOST_TEST(use(seed), seed << " is refused as it is");
    const std::string bytes = read_file(seed);
    for (std::uint64_t trial = 0; trial < trials; ++trial) {
      BOOST_TEST_INFO_SCOPE(seed << ", trial " << trial);
      BOOST_CHECK_NO_THROW(++(use(write("damaged", damaged(bytes, Random(trial)))) ? used : refused));
    }
  }
};

BOOST_AUTO_TEST_SUITE(damaged_files)

BOOST_FIXTURE_TEST_CASE(a_damaged_table_or_array_is_read_or_refused_as_bad_input, Damage) {
  try_on(use_data, "tests/fuzz/seeds", "", 100);
  BOOST_TEST(used > 20);
  BOOST_TEST(refused > 100);
}

BOOST_FIXTURE_TEST_CASE(a_damaged_spec_or_batch_file_is_read_or_refused_as_bad_input, Damage) {
  try_on(use_spec, "configs", ".yaml", 60);
  try_on(use_spec, "examples/penguins", ".yaml", 60);
  BOOST_TEST(used > 100);
  BOOST_TEST(refused > 100);
}

BOOST_FIXTURE_TEST_CASE(a_damaged_model_runs_and_exports_or_is_refused_as_bad_input, Damage) {
  try_on(use_model, "tests/compatibility", ".adanet", 100);
  BOOST_TEST(used > 20);
  BOOST_TEST(refused > 100);
}

BOOST_FIXTURE_TEST_CASE(damaged_intervals_give_bounds_or_are_refused_as_bad_input, Damage) {
  try_on(use_model, write("bounded.adanet", serialize_model(bounded_model())), 2000);
  BOOST_TEST(used > 20);
  BOOST_TEST(refused > 100);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
