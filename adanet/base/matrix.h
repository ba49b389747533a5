#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#pragma GCC visibility push(default)
namespace adanet {

/// The position of a row in a data set.
using Row = std::uint32_t;

/// The rows from `first` up to, but without, `end`.
std::vector<Row> row_range(std::size_t first, std::size_t end);

/// Starts on a cache line, so that vector loads do not straddle two. A large block gets large pages where the system
/// has them: they are mapped several times faster, and scattered reads miss fewer address translations.
void* allocate_aligned(std::size_t bytes);
void free_aligned(void* block);

template <class T>
struct CacheAligned {
  using value_type = T;

  CacheAligned() = default;
  template <class U>
  CacheAligned(const CacheAligned<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_aligned(count * sizeof(T))); }
  void deallocate(T* values, std::size_t /*count*/) { free_aligned(values); }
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

/// Owned values, row after row, zero at first. A copy has values of its own.
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns) : own_(rows * columns), view_{own_.data(), rows, columns} {}
  Matrix(std::initializer_list<std::initializer_list<float>> rows);
  explicit Matrix(ConstView view);
  /// Values that stay where they are, and that `owner` keeps alive.
  Matrix(View values, std::shared_ptr<const void> owner) : owner_(std::move(owner)), view_(values) {}
  Matrix(const Matrix& other) : Matrix(other.view()) {}
  Matrix(Matrix&& other) noexcept { swap(other); }
  Matrix& operator=(const Matrix& other);
  Matrix& operator=(Matrix&& other) noexcept;
  ~Matrix() = default;

  /// With small pages, a matrix can take over those that its source lets go while it is filled.
  enum class Pages : std::uint8_t { large, small };
  /// One whose values are yet to be written. If it is large, a part takes no memory until then.
  static Matrix unset(std::size_t rows, std::size_t columns, Pages pages = Pages::large);

  std::size_t rows() const { return view_.rows; }
  std::size_t columns() const { return view_.columns; }
  float& operator()(std::size_t row, std::size_t column) { return view()(row, column); }
  float operator()(std::size_t row, std::size_t column) const { return view()(row, column); }
  std::span<float> row(std::size_t index) { return view().row(index); }
  std::span<const float> row(std::size_t index) const { return view().row(index); }
  std::span<float> flat() { return view().flat(); }
  std::span<const float> flat() const { return view().flat(); }

  View view() { return view_; }
  ConstView view() const { return view_; }
  operator View() { return view(); }
  operator ConstView() const { return view(); }

  /// The same values with no copy, for reading only. This matrix must outlive it.
  Matrix alias() const { return {view_, nullptr}; }

  void append(ConstView more);

  bool operator==(const Matrix& other) const;

 private:
  void swap(Matrix& other) noexcept;

  /// Empty if the values are elsewhere.
  Floats own_;
  std::shared_ptr<const void> owner_;
  View view_;
};

/// Copies the listed rows of `source` to the top of `destination`.
void gather_rows(ConstView source, std::span<const Row> rows, View destination);
Matrix gather_rows(ConstView source, std::span<const Row> rows);

/// `count` copies of one row.
Matrix repeat_row(std::span<const float> row, std::size_t count);

inline ConstView as_column(std::span<const float> values) { return {values.data(), values.size(), 1}; }

}  // namespace adanet
#pragma GCC visibility pop
