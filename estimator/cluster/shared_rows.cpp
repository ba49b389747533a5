#include "estimator/cluster/shared_rows.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "adanet/base/archive.h"
#include "adanet/base/error.h"
#include "adanet/machine/machine.h"

namespace adanet {
namespace {

/// An open file, and all its bytes.
class Mapping {
 public:
  Mapping(int descriptor, std::size_t size, int protection) : descriptor_(descriptor), size_(size) {
    start_ = mmap(nullptr, size, protection, MAP_SHARED, descriptor, 0);
  }
  ~Mapping() {
    if (is_mapped()) munmap(start_, size_);
    close(descriptor_);
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;

  bool is_mapped() const { return start_ != MAP_FAILED; }
  std::span<char> bytes() const { return {static_cast<char*>(start_), size_}; }
  float* floats() const { return static_cast<float*>(start_); }

 private:
  int descriptor_;
  std::size_t size_;
  void* start_ = nullptr;
};

struct BesideFeatures {
  Dataset& data;

  void archive(Archive& state) {
    state.field("labels", data.labels).field("weights", data.weights).field("groups", data.groups);
    state.field("groups_are_copies", data.groups_are_copies).field("times", data.times);
  }
};

/// Gives the system the whole pages among these values, which are then lost.
void let_go(std::span<float> values) {
  const std::size_t page = page_bytes();
  void* first = values.data();
  if (std::size_t bytes = values.size_bytes(); std::align(page, page, first, bytes) != nullptr)
    madvise(first, bytes / page * page, MADV_DONTNEED);
}

}  // namespace

// Unlike a file in /dev/shm, this has no quota of its own, which in a container is often 64 MB.
SharedRows SharedRows::publish(Dataset& data) {
  constexpr std::size_t stretch = std::size_t{1} << 22U;
  BesideFeatures beside{data};
  const std::string rest = Archive::encode(beside);
  const std::span<float> values = data.features.flat();
  const std::size_t size = values.size_bytes() + rest.size();
  const int descriptor = memfd_create("adanet rows", MFD_CLOEXEC);
  const bool has_room = ftruncate(descriptor, static_cast<off_t>(size)) == 0;
  const auto mapping = std::make_shared<Mapping>(descriptor, size, PROT_READ | PROT_WRITE);
  if (!has_room || !mapping->is_mapped())
    throw StorageError("cannot share the table between ranks: " + std::generic_category().message(errno));

  for (std::size_t first = 0; first < values.size(); first += stretch) {
    const std::span<float> part = values.subspan(first, std::min(stretch, values.size() - first));
    std::ranges::copy(part, mapping->floats() + first);
    let_go(part);
  }
  std::ranges::copy(rest, mapping->bytes().last(rest.size()).begin());
  data.features = Matrix({mapping->floats(), data.rows(), data.features.columns()}, mapping);
  return {fmt::format("/proc/{}/fd/{}", getpid(), descriptor), data.rows(), data.features.columns()};
}

std::optional<Dataset> SharedRows::map() const {
  // Where ranks have a process namespace each, the path may be that of another file.
  std::error_code unseen;
  if (!std::filesystem::read_symlink(path, unseen).string().starts_with("/memfd:adanet rows")) return std::nullopt;
  const std::size_t size = std::filesystem::file_size(path, unseen);
  const auto mapping = std::make_shared<Mapping>(open(path.c_str(), O_RDONLY | O_CLOEXEC), size, PROT_READ);
  if (!mapping->is_mapped()) return std::nullopt;
  Dataset data{.features = Matrix({mapping->floats(), rows, features}, mapping)};
  const std::span<char> rest = mapping->bytes().subspan(data.features.flat().size_bytes());
  BesideFeatures beside{data};
  Archive::decode({rest.data(), rest.size()}, beside);
  return data;
}

void SharedRows::archive(Archive& state) { state.field("path", path).field("rows", rows).field("features", features); }

}  // namespace adanet
