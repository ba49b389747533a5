#include "tests/support/scratch.h"

#include <cstdlib>
#include <stdexcept>

#include "adanet/base/files.h"

namespace adanet::testing {

Scratch::Scratch() {
  std::string pattern = (std::filesystem::temp_directory_path() / "adanet-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  root_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view contents) const {
  std::filesystem::create_directories((root_ / name).parent_path());
  write_file(root_ / name, contents);
  return path(name);
}

std::string Scratch::read(const std::string& name) const { return read_file(root_ / name); }

}  // namespace adanet::testing
