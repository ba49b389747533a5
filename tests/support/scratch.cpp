#include "tests/support/scratch.h"

#include "adanet/system/files.h"

namespace adanet::testing {

std::string Scratch::write(const std::string& name, std::string_view contents) const {
  std::filesystem::create_directories((root_ / name).parent_path());
  write_file(root_ / name, contents);
  return path(name);
}

std::string Scratch::read(const std::string& name) const { return read_file(root_ / name); }

}  // namespace adanet::testing
