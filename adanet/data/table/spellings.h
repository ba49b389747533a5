#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace adanet {

/// A column's distinct cells, numbered in order of appearance. Unlike a map, it holds each once and allocates no node.
class Spellings {
 public:
  /// Its code, which is the next if the cell is new.
  std::uint32_t add(std::string_view cell);

  std::size_t size() const { return cells_.size(); }
  const std::string& operator[](std::size_t code) const { return cells_[code]; }
  const std::vector<std::string>& all() const { return cells_; }
  /// Of all the cells together.
  std::size_t letters() const { return letters_; }

  std::vector<std::string> release();

 private:
  struct Slot {
    std::uint32_t hash = 0;
    /// One more than the code, or 0 if the slot is free.
    std::uint32_t number = 0;
  };

  /// The cell's slot, or the free one that it would take.
  std::size_t place_of(std::string_view cell, std::uint32_t hash) const;
  void grow();

  std::vector<std::string> cells_;
  /// A power of two in number, and at most half taken.
  std::vector<Slot> slots_;
  std::size_t letters_ = 0;
};

}  // namespace adanet
