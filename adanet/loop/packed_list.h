#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace adanet {

class Archive;

/// A long list of whole numbers, for a checkpoint. It takes little room if they mostly rise in small or even steps.
class PackedList {
 public:
  PackedList() = default;
  template <class Number>
  explicit PackedList(const std::vector<Number>& numbers);

  std::size_t size() const { return size_; }
  /// Throws an InputError if it is damaged.
  template <class Number>
  std::vector<Number> unpack() const;

  void archive(Archive& state);

 private:
  std::size_t size_ = 0;
  /// A zstd frame of varints: each step from the number before, and then how many more such steps follow.
  std::string bytes_;
};

}  // namespace adanet
