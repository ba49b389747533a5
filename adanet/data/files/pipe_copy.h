#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

namespace adanet {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

/// Lets a pipe be read more than once. The first of its bytes stay in memory, and the rest in a file that has no name.
class PipeCopy {
 public:
  bool is_started() const { return pipe_ != nullptr; }
  void start(OpenFile pipe) { pipe_ = std::move(pipe); }

  /// Fills some of `bytes` from `offset` on, which is not past what has been read, and returns how many: 0 only at the
  /// end. Throws a std::system_error.
  std::size_t read(std::size_t offset, std::span<char> bytes);

 private:
  void keep(std::span<const char> bytes);

  OpenFile pipe_;
  std::string start_;
  OpenFile rest_;
  std::size_t size_ = 0;
};

}  // namespace adanet
