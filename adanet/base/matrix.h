#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <type_traits>
#include <vector>

#pragma GCC visibility push(default)
namespace adanet {

/// The position of a row in a data set.
using Row = std::uint32_t;

/// Starts every buffer on a cache line, so that vector loads do not straddle two.
template <class T>
struct CacheAligned {
  using value_type = T;
  static constexpr std::align_val_t alignment{64};

  CacheAligned() = default;
  template <class U>
  CacheAligned(const CacheAligned<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), alignment)); }
  void deallocate(T* values, std::size_t /*count*/) { ::operator delete(values, alignment); }
  bool operator==(const CacheAligned&) const = default;
};

using Floats = std::vector<float, CacheAligned<float>>;

/// Borrowed values, row after row with no padding.
template <class T>
struct BasicView {
  T* data = nullptr;
  std::size_t rows = 0;
  std::size_t columns = 0;

  std::size_t size() const { return rows * columns; }
  bool empty() const { return size() == 0; }
  T& operator()(std::size_t row, std::size_t column) const { return data[row * columns + column]; }
  std::span<T> row(std::size_t index) const { return {data + index * columns, columns}; }
  std::span<T> flat() const { return {data, size()}; }

  /// `count` rows from `first`. A view of nothing stays one, so optional outputs slice like the others.
  BasicView slice(std::size_t first, std::size_t count) const { return {data + first * columns, count, columns}; }

  operator BasicView<const T>() const
    requires(!std::is_const_v<T>)
  {
    return {data, rows, columns};
  }
};

using View = BasicView<float>;
using ConstView = BasicView<const float>;

/// Owned values, row after row, zero at first.
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns) : values_(rows * columns), rows_(rows), columns_(columns) {}
  Matrix(std::initializer_list<std::initializer_list<float>> rows);
  explicit Matrix(ConstView view);
  /// Takes the memory that `reserved` has, and so whatever was done to prepare it.
  Matrix(std::size_t rows, std::size_t columns, Floats reserved)
      : values_(std::move(reserved)), rows_(rows), columns_(columns) {
    values_.assign(rows * columns, 0);
  }

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  float& operator()(std::size_t row, std::size_t column) { return view()(row, column); }
  float operator()(std::size_t row, std::size_t column) const { return view()(row, column); }
  std::span<float> row(std::size_t index) { return view().row(index); }
  std::span<const float> row(std::size_t index) const { return view().row(index); }
  std::span<float> flat() { return values_; }
  std::span<const float> flat() const { return values_; }

  View view() { return {values_.data(), rows_, columns_}; }
  ConstView view() const { return {values_.data(), rows_, columns_}; }
  operator View() { return view(); }
  operator ConstView() const { return view(); }

  void append(ConstView more);
  bool operator==(const Matrix&) const = default;

 private:
  Floats values_;
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
};

/// Copies the listed rows of `source` to the top of `destination`.
void gather_rows(ConstView source, std::span<const Row> rows, View destination);
Matrix gather_rows(ConstView source, std::span<const Row> rows);

/// `count` copies of one row.
Matrix repeat_row(std::span<const float> row, std::size_t count);

inline ConstView as_column(std::span<const float> values) { return {values.data(), values.size(), 1}; }

}  // namespace adanet
#pragma GCC visibility pop
