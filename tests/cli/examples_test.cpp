#include <fmt/format.h>
#include <boost/test/unit_test.hpp>
#include <set>
#include "adanet/system/files.h"
#include "tests/cli/program.h"

namespace adanet::testing {
namespace {

namespace fs = std::filesystem;

/// Writes 100 images of 8 × 8 pixels as IDX files, and returns the flags that put them in place of a spec's data.
std::string use_small_images(const Scratch& folder) {
  using namespace std::string_literals;
  std::string images = "\0\0\x08\x03\0\0\0\x64\0\0\0\x08\0\0\0\x08"s;
  std::string labels = "\0\0\x08\x01\0\0\0\x64"s;
  for (int image = 0; image < 100; ++image) {
    labels += static_cast<char>(image % 3);
    for (int pixel = 0; pixel < 64; ++pixel) images += static_cast<char>(30 * (image % 3) + (image * pixel) % 29);
  }
  folder.write("images.idx", images);
  folder.write("labels.idx", labels);
  return " --set 'data={train: images.idx, train_labels: labels.idx, test: images.idx, test_labels: labels.idx}'";
}

BOOST_AUTO_TEST_SUITE(examples_in_the_repository)

// In a copy, and in order of name, because some specs read the run of another.
BOOST_FIXTURE_TEST_CASE(every_config_runs_at_a_tiny_budget, Program) {
  fs::copy(source_path("configs"), path("configs"), fs::copy_options::recursive);
  fs::create_directory_symlink(source_path("examples"), path("examples"));
  const std::set<fs::path> files(fs::directory_iterator(path("configs")), fs::directory_iterator());
  BOOST_TEST(files.size() > 10);
  for (const fs::path& file : files) {
    if (file.extension() != ".yaml") continue;
    const std::string name = file.stem();
    BOOST_TEST_INFO_SCOPE(name);
    if (name == "experiment") {
      BOOST_TEST(mentions(succeed("batch configs/experiment.yaml --dry-run").out, {"45 runs"}));
      continue;
    }
    std::string flags = " --quiet --set search.max_iteration_steps=4 --set search.max_iterations=2";
    if (name.starts_with("fashion_mnist")) flags += use_small_images(*this);
    succeed(fmt::format("search configs/{0}.yaml --out runs/{0}{1}", name, flags));
    BOOST_TEST(mentions(succeed("inspect runs/" + name).out, {"Columns"}));
    BOOST_TEST(has("runs/" + name + (name == "refit" ? "/architecture-0.json" : "/architecture-1.json")));
  }
}

BOOST_AUTO_TEST_CASE(the_plugin_tutorials_code_is_the_compiled_example) {
  const std::string page = read_file(source_path("docs/plugins.md"));
  const std::string example =
      read_file(source_path("examples/plugin/gated.cpp")) + read_file(source_path("examples/plugin/CMakeLists.txt"));
  int blocks = 0;
  for (std::size_t fence = page.find("```c"); fence != std::string::npos;
       fence = page.find("```c", fence + 1), ++blocks) {
    const std::size_t start = page.find('\n', fence) + 1;
    const std::string code = page.substr(start, page.find("```", start) - start);
    BOOST_TEST(mentions(example, {code}));
  }
  BOOST_TEST(blocks == 5);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
